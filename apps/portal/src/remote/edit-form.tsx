import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { Choice } from '../ui/field.tsx'
import { Form, type FormValues, SubmitRow } from '../ui/form.tsx'
import { ErrorNotice, Notice } from '../ui/notice.tsx'
import { AppFields, appIn, Fold, HeadersField, headersIn, IssuerFold, UrlField } from './fields.tsx'
import { type Server, serverRoute } from './queries.ts'

export function EditForm({ server, close }: { server: Server; close(): void }) {
  const [isMoving, setMoving] = useState(false)
  const kept = isMoving ? undefined : server
  const headerNames = kept?.headerNames.join(', ')
  const save = useMutation({
    mutationFn(values: FormValues) {
      const { url, issuer, dropHeaders } = values
      const typed = headersIn(values)
      const headers = typed.length > 0 || dropHeaders ? typed : undefined
      const json = { url, headers, app: appIn(values), issuer }
      return serverRoute.$patch({ param: { name: server.name }, json })
    },
    onSuccess: close,
  })

  return (
    <Form onSubmit={save.mutate}>
      <UrlField url={server.url} onChange={(url) => setMoving(url.trim() !== server.url)} />
      {isMoving && (
        <Notice tone="warn">
          A new URL drops the headers, the OAuth app and the pinned issuer, and signs
          {server.shared ? ' everyone' : ' you'} out.
        </Notice>
      )}
      <div className="grid grid-cols-1 gap-2">
        <Fold title="Headers" open={server.headerNames.length > 0}>
          <HeadersField
            hint={
              headerNames
                ? `Stored now: ${headerNames}. What you enter replaces them all.`
                : 'Stored sealed, and never shown again.'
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
      <ErrorNotice error={save.error} />
      <SubmitRow label="Save" busy={save.isPending} onCancel={close} />
    </Form>
  )
}
