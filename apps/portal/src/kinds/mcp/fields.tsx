import { useUser } from '../../session/signed-in.tsx'
import { LabelledCode } from '../../ui/code.tsx'
import { TextArea, TextField } from '../../ui/field.tsx'
import { Fold } from '../../ui/fold.tsx'
import type { FormValues } from '../../ui/form.tsx'
import { useServers } from './servers.tsx'

export function UrlField({ url, onChange }: { url?: string; onChange?(url: string): void }) {
  return (
    <TextField
      name="url"
      label="URL"
      inputMode="url"
      placeholder="https://mcp.example.com/mcp"
      defaultValue={url}
      onChange={({ target }) => onChange?.(target.value)}
    />
  )
}

export function HeadersField({ hint }: { hint: string }) {
  return (
    <TextArea
      name="headers"
      label="Headers, one on each line"
      optional
      autoComplete="off"
      placeholder="Authorization: Bearer …"
      hint={hint}
    />
  )
}

export function AppFields({ clientId, optional }: { clientId?: string; optional?: boolean }) {
  const callbackUrl = useServers().data?.callbackUrl ?? ''
  return (
    <>
      {optional && (
        <p className="text-muted">
          Make an OAuth app with the vendor, give it this callback URL, and enter what you get.
        </p>
      )}
      <LabelledCode label="Callback URL" text={callbackUrl} />
      <TextField name="clientId" label="Client id" optional={optional} defaultValue={clientId} />
      <TextField
        name="clientSecret"
        label="Client secret"
        type="password"
        optional
        hint={
          clientId
            ? 'Leave it empty to keep the secret of this client id.'
            : 'Stored encrypted, and never shown again.'
        }
      />
    </>
  )
}

export const appIn = ({ clientId = '', clientSecret }: FormValues) =>
  clientId.trim() || clientSecret ? { clientId, clientSecret } : null

export function IssuerFold({ issuer }: { issuer?: string }) {
  if (!useUser().admin) return null
  return (
    <Fold title="Pinned issuer" open={Boolean(issuer)}>
      <TextField
        name="issuer"
        label="Issuer"
        optional
        defaultValue={issuer}
        hint="Only for a server whose sign-in is refused because its metadata names another issuer."
      />
    </Fold>
  )
}
