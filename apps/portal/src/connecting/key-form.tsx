import { useMutation } from '@tanstack/react-query'
import { api } from '../api/client.ts'
import { issueAt } from '../api/errors.ts'
import { type Auth, configOf } from '../api/integrations.ts'
import { Button } from '../ui/button.tsx'
import { SelectField, TextField } from '../ui/field.tsx'
import { Form, type FormValues } from '../ui/form.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import type { ConnectProps } from './props.ts'

type KeyField = Auth<'apikey'>['fields'][number]

interface Props extends ConnectProps {
  fields: KeyField[]
}

/** Connects with a pasted key or personal token. */
export function KeyForm({ integration, account, fields, onConnected }: Props) {
  const { name } = integration
  const saved = configOf(integration, account)
  const save = useMutation({
    mutationFn: (values: FormValues) =>
      api.auth.apikey[':name'].$post({ param: { name }, query: { account }, json: { values } }),
    onSuccess: onConnected,
  })
  const isAboutFields = fields.some(({ key }) => issueAt(save.error, key))

  return (
    <Form onSubmit={save.mutate}>
      {fields.map((field) => (
        <Control
          key={field.key}
          field={field}
          saved={saved?.[field.key]}
          error={issueAt(save.error, field.key)}
        />
      ))}
      {!isAboutFields && <ErrorNotice error={save.error} />}
      <Button type="submit" variant="primary" busy={save.isPending}>
        Save and connect
      </Button>
    </Form>
  )
}

function Control({ field, saved, error }: { field: KeyField; saved?: string; error?: string }) {
  const { key, label, description, placeholder, secret, options, optional } = field
  const shared = { name: key, label, hint: description, optional, error, defaultValue: saved }
  if (!options)
    return <TextField {...shared} type={secret ? 'password' : 'text'} placeholder={placeholder} />
  return (
    <SelectField {...shared}>
      {optional && <option value="">Not set</option>}
      {options.map((option) => (
        <option key={option} value={option}>
          {option}
        </option>
      ))}
    </SelectField>
  )
}
