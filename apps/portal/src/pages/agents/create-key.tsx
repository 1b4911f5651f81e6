import { useMutation } from '@tanstack/react-query'
import { AgentConfig } from '../../access/agent-config.tsx'
import { usePolicyEditor } from '../../access/editor/editor.tsx'
import { FormEnd } from '../../access/editor/form-end.tsx'
import { api, body } from '../../api/client.ts'
import { LabelledCode } from '../../ui/code.tsx'
import { TextField } from '../../ui/field.tsx'
import { Done, Form, type FormValues } from '../../ui/form.tsx'
import { Notice } from '../../ui/notice.tsx'
import { ExpiryField, expiryOf } from './expiry-field.tsx'

export function CreateKey({ close }: { close(): void }) {
  const { fields, policy, isComplete } = usePolicyEditor('key')
  const create = useMutation({
    mutationFn({ name, expires }: FormValues) {
      const expiresAt = expiryOf(expires) ?? undefined
      return body(api.keys.$post({ json: { name, policy, expiresAt } }))
    },
  })

  if (create.data) {
    return (
      <>
        <Notice tone="warn">
          Copy the key now. workbench keeps only its hash, and cannot show it again.
        </Notice>
        <LabelledCode label="API key" text={create.data.secret} />
        <AgentConfig apiKey={create.data.secret} />
        <Done onClick={close} />
      </>
    )
  }
  return (
    <Form onSubmit={create.mutate}>
      <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
        <TextField name="name" label="Name" placeholder="Nightly report" maxLength={100} />
        <ExpiryField />
      </div>
      {fields}
      <FormEnd verb="Create" isComplete={isComplete} sending={create} onCancel={close} />
    </Form>
  )
}
