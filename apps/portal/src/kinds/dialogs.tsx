import { useMutation } from '@tanstack/react-query'
import { Import, Plus } from 'lucide-react'
import { useLocation } from 'wouter'
import { api, body } from '../api/client.ts'
import { checkAgain, integrationRoute } from '../api/integrations.ts'
import { useUser } from '../session/signed-in.tsx'
import { DialogButton } from '../ui/dialog.tsx'
import { Form, type FormValues, SubmitRow } from '../ui/form.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import { SharedChoice } from './controls.tsx'
import { ImportForm } from './import/form.tsx'
import type { Kind } from './kind.ts'
import { KINDS } from './table.ts'

interface FormProps {
  kind: Kind
  close(): void
}

export function ImportButton() {
  return (
    <DialogButton label="Import" icon={Import} title="Import servers from an agent" wide>
      {(close) => <ImportForm close={close} />}
    </DialogButton>
  )
}

export function AddButtons() {
  const { admin } = useUser()
  return [...KINDS]
    .filter(([, kind]) => admin || !kind.adminsOnly)
    .map(([id, kind]) => (
      <DialogButton
        key={id}
        label={`Add ${kind.noun}`}
        icon={Plus}
        title={`Add ${kind.title}`}
        wide
      >
        {(close) => <AddForm id={id} kind={kind} close={close} />}
      </DialogButton>
    ))
}

function AddForm({ id, kind, close }: FormProps & { id: string }) {
  const [, navigate] = useLocation()
  const add = useMutation({
    mutationFn({ name = '', shared, ...values }: FormValues) {
      const json = { kind: id, name, shared: Boolean(shared), settings: kind.settingsOf(values) }
      return body(api.integrations.$post({ json }))
    },
    onSuccess: ({ name }) => navigate(`/integrations/${name}`),
  })

  return (
    <Form onSubmit={add.mutate}>
      <kind.AddFields />
      <SharedChoice />
      <ErrorNotice error={add.error} />
      <SubmitRow label="Add" busy={add.isPending} onCancel={close} />
    </Form>
  )
}

export function EditButton({ name, kind }: { name: string; kind: Kind }) {
  return (
    <DialogButton label="Edit" title={`Edit ${name}`} wide>
      {(close) => <EditForm name={name} kind={kind} close={close} />}
    </DialogButton>
  )
}

function EditForm({ name, kind, close }: FormProps & { name: string }) {
  const save = useMutation({
    mutationFn: (values: FormValues) =>
      integrationRoute.$patch({ param: { name }, json: { settings: kind.settingsOf(values) } }),
    onSuccess() {
      checkAgain(name)
      close()
    },
  })
  return (
    <Form onSubmit={save.mutate}>
      <kind.EditFields name={name} />
      <ErrorNotice error={save.error} />
      <SubmitRow label="Save" busy={save.isPending} onCancel={close} />
    </Form>
  )
}
