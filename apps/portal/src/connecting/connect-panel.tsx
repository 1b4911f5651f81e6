import { CookiePanel } from '../cookie/panel.tsx'
import { SignInPanel } from '../remote/sign-in-panel.tsx'
import { WithServer } from '../remote/with-server.tsx'
import { Notice } from '../ui/notice.tsx'
import { KeyForm } from './key-form.tsx'
import { OAuthPanel } from './oauth-panel.tsx'
import type { ConnectProps } from './props.ts'

/** Connects one account, in the way that its integration asks for. */
export function ConnectPanel(props: ConnectProps) {
  const { auth, name, displayName } = props.integration
  switch (auth.type) {
    case 'apikey':
      return <KeyForm {...props} fields={auth.fields} />
    case 'oauth2':
      return <OAuthPanel {...props} auth={auth} />
    case 'cookie':
      return <CookiePanel {...props} auth={auth} />
    case 'remote':
      return <WithServer name={name}>{(server) => <SignInPanel server={server} />}</WithServer>
    case 'none':
      return <Notice tone="good">{displayName} needs no sign-in. Its tools work now.</Notice>
  }
}
