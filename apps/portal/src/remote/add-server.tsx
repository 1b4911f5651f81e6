import { useMutation } from '@tanstack/react-query'
import { Plus } from 'lucide-react'
import { Fragment, useState } from 'react'
import { useLocation } from 'wouter'
import { api, body } from '../api/client.ts'
import { DialogButton } from '../ui/dialog.tsx'
import { SelectField, TextField } from '../ui/field.tsx'
import { Form, type FormValues, SubmitRow } from '../ui/form.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import { Segmented } from '../ui/segmented.tsx'
import {
  AppFields,
  appIn,
  Fold,
  HeadersField,
  headersIn,
  IssuerFold,
  SharedChoice,
  UrlField,
} from './fields.tsx'
import { ImportForm } from './import-form.tsx'
import { type Preset, useServers } from './queries.ts'

const WAYS = [
  { value: 'one', label: 'One server' },
  { value: 'import', label: 'Import from an agent' },
] as const

export function AddServerButton() {
  return (
    <DialogButton label="Add server" icon={Plus} title="Add a remote MCP server" wide>
      {(close) => <AddServer close={close} />}
    </DialogButton>
  )
}

function AddServer({ close }: { close(): void }) {
  const [way, setWay] = useState<'one' | 'import'>('one')
  return (
    <>
      <Segmented label="How to add" options={WAYS} value={way} onChange={setWay} />
      {way === 'one' ? <AddForm close={close} /> : <ImportForm close={close} />}
    </>
  )
}

function AddForm({ close }: { close(): void }) {
  const [, navigate] = useLocation()
  const presets = useServers().data?.presets ?? []
  const [preset, setPreset] = useState<Preset>()
  const add = useMutation({
    mutationFn(values: FormValues) {
      const { name = '', url = '', issuer, shared } = values
      const settings = { headers: headersIn(values), app: appIn(values), issuer }
      return body(api.servers.$post({ json: { name, url, shared: Boolean(shared), ...settings } }))
    },
    onSuccess: ({ name }) => navigate(`/integrations/${name}`),
  })

  return (
    <Form onSubmit={add.mutate}>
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
      {/* Drawn anew for each service, so that a key typed for one never goes to the next. */}
      <Fragment key={preset?.label}>
        <div className="grid gap-4 sm:grid-cols-[1fr_2fr]">
          <TextField
            name="name"
            label="Name"
            placeholder="team-wiki"
            defaultValue={preset?.name}
            hint="Its tools start with this."
          />
          <UrlField url={preset?.url} />
        </div>
        <div className="grid grid-cols-1 gap-2">
          <Fold title="Headers">
            <HeadersField hint="For a server that takes a key. Stored sealed, and never shown again." />
          </Fold>
          <Fold title="Own OAuth app" open={preset?.needsApp}>
            <AppFields optional />
          </Fold>
          <IssuerFold />
        </div>
      </Fragment>
      <SharedChoice />
      <ErrorNotice error={add.error} />
      <SubmitRow label="Add" busy={add.isPending} onCancel={close} />
    </Form>
  )
}
