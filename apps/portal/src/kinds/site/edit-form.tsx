import { useState } from 'react'
import { useUser } from '../../session/signed-in.tsx'
import { TextArea, TextField } from '../../ui/field.tsx'
import type { FormValues } from '../../ui/form.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Notice } from '../../ui/notice.tsx'
import { EditSettingsForm } from '../forms.tsx'
import { AddressField } from './add-form.tsx'
import { type Site, useSite } from './queries.ts'

interface Props {
  name: string
  close(): void
}

export function Summary({ name }: { name: string }) {
  return <p className="font-mono">{useSite(name).data?.url}</p>
}

export function EditForm(props: Props) {
  return <Loaded query={useSite(props.name)}>{(site) => <Fields {...props} site={site} />}</Loaded>
}

/** Also true of text that is no full address, since the server may read that as another host. */
const isElsewhere = (url: string, site: Site) =>
  URL.parse(url.trim())?.origin !== new URL(site.url).origin

const settingsOf = ({ loginHosts, ...rest }: FormValues) => ({
  ...rest,
  loginHosts: loginHosts?.split(/[\s,]+/).filter(Boolean),
})

function Fields({ site, ...props }: Props & { site: Site }) {
  const [url, setUrl] = useState(site.url)
  return (
    <EditSettingsForm {...props} settingsOf={settingsOf}>
      <AddressField value={site.url} onChange={setUrl} />
      {isElsewhere(url, site) && (
        <Notice tone="warn" title="Another host ends everyone's connections to this site">
          Sessions, passwords and the login's steps are tied to the host. The login must be learned
          again, and each person must log in again.
        </Notice>
      )}
      <TextField name="displayName" label="Display name" optional defaultValue={site.displayName} />
      <TextArea
        name="description"
        label="Description"
        optional
        hint="Agents read this when they look for a tool."
        defaultValue={site.description}
      />
      {useUser().admin && (
        <TextArea
          name="loginHosts"
          label="Private hosts that its login needs"
          optional
          placeholder="sso.internal:8443"
          hint="One host or host:port to a line, such as a single sign-on server on your own network."
          defaultValue={site.loginHosts.join('\n')}
        />
      )}
    </EditSettingsForm>
  )
}
