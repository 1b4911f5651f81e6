import { AppWindow } from 'lucide-react'
import type { ConnectProps } from '../../../connecting/props.ts'
import { CookiePanel } from '../../../cookie/panel.tsx'
import { Button } from '../../../ui/button.tsx'
import { startLogin } from '../open-window.ts'

export function Connect(props: ConnectProps) {
  const { auth } = props.integration
  return auth.type === 'cookie' && <CookiePanel {...props} auth={auth} Login={Login} />
}

function Login({ integration, account, host, onConnected }: ConnectProps & { host: string }) {
  function start() {
    // The login has dialogs of its own, so any that this panel is in can close now.
    onConnected?.()
    startLogin({ name: integration.name, account })
  }
  return (
    <>
      <p className="text-muted">
        Log in to <span className="font-medium text-ink">{host}</span> in a browser that workbench
        runs and agents cannot see. It keeps the session, and asks before it keeps your password.
      </p>
      <Button variant="primary" icon={AppWindow} onClick={start}>
        Open the login page
      </Button>
    </>
  )
}
