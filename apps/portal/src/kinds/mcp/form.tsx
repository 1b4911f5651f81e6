import { Fragment, useState } from 'react'
import { Choice, SelectField } from '../../ui/field.tsx'
import { Fold } from '../../ui/fold.tsx'
import type { FormValues } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { NameField, RelayAddress } from '../controls.tsx'
import { AppFields, appIn, HeadersField, IssuerFold, UrlField } from './fields.tsx'
import { type Preset, useServers, WithServer } from './servers.tsx'

export function settingsOf(values: FormValues) {
  const { url, issuer, headers = '', dropHeaders } = values
  const lines = headers.split(/\r?\n/).filter((line) => line.trim())
  // Stored headers are never shown, so an empty field must keep them.
  const replacesHeaders = lines.length > 0 || dropHeaders
  return { url, headers: replacesHeaders ? lines : undefined, app: appIn(values), issuer }
}

export function AddFields() {
  const presets = useServers().data?.presets ?? []
  const [preset, setPreset] = useState<Preset>()
  return (
    <>
      <SelectField
        label="Service"
        required={false}
        hint={preset?.note}
        onChange={({ target }) => setPreset(presets.find(({ label }) => label === target.value))}
      >
        <option>Any server, by its URL</option>
        {presets.map(({ label }) => (
          <option key={label}>{label}</option>
        ))}
      </SelectField>
      {/* A new service empties the fields, so that a key typed for one never goes to the next. */}
      <Fragment key={preset?.label}>
        <div className="grid gap-4 sm:grid-cols-[1fr_2fr]">
          <NameField suggested={preset?.name} />
          <UrlField url={preset?.url} />
        </div>
        <div className="grid grid-cols-1 gap-2">
          <Fold title="Headers">
            <HeadersField hint="For a server that takes a key. Stored encrypted, and never shown again." />
          </Fold>
          <Fold title="Own OAuth app" open={preset?.needsApp}>
            <AppFields optional />
          </Fold>
          <IssuerFold />
        </div>
      </Fragment>
    </>
  )
}

export function EditFields({ name }: { name: string }) {
  const [isMoving, setMoving] = useState(false)
  return (
    <WithServer name={name}>
      {(server) => {
        const kept = isMoving ? undefined : server
        const headerNames = kept?.headerNames.join(', ')
        return (
          <>
            <UrlField url={server.url} onChange={(url) => setMoving(url.trim() !== server.url)} />
            {isMoving && (
              <Notice tone="warn">
                A new URL drops the headers, the OAuth app and the pinned issuer, and disconnects
                {server.shared ? " everyone's" : ' your'} accounts.
              </Notice>
            )}
            <div className="grid grid-cols-1 gap-2">
              <Fold title="Headers" open={server.headerNames.length > 0}>
                <HeadersField
                  hint={
                    headerNames
                      ? `Stored now: ${headerNames}. What you enter replaces them all.`
                      : 'Stored encrypted, and never shown again.'
                  }
                />
                {headerNames && (
                  <Choice type="checkbox" name="dropHeaders" label="Remove the stored headers" />
                )}
              </Fold>
              <Fold title="Own OAuth app" open={Boolean(server.clientId)}>
                <AppFields key={kept?.clientId} clientId={kept?.clientId} optional />
              </Fold>
              <IssuerFold key={kept?.issuer} issuer={kept?.issuer} />
            </div>
          </>
        )
      }}
    </WithServer>
  )
}

export function Summary({ name }: { name: string }) {
  return (
    <WithServer name={name}>
      {({ shownUrl, headerNames, clientId, issuer }) => {
        const details = [
          shownUrl,
          headerNames.length > 0 && `Headers: ${headerNames.join(', ')}`,
          clientId && `OAuth app: ${clientId}`,
          issuer && `Issuer: ${issuer}`,
        ]
        return (
          <>
            <p>{details.filter(Boolean).join(' · ')}</p>
            <RelayAddress name={name} />
          </>
        )
      }}
    </WithServer>
  )
}
