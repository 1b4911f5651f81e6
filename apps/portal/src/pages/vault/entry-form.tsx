import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { TextField } from '../../ui/field.tsx'
import { Form, type FormValues, SubmitRow } from '../../ui/form.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { type EntryKind, putEntry, useVault } from './entries.ts'

const NAME_LENGTH = 64
const VALUE_FIELDS = {
  secret: { label: 'Value', hint: 'Once saved, it is never shown again, to you or to an agent.' },
  totp: {
    label: 'Seed',
    hint: 'The setup key or otpauth:// link that the site shows when you add an authenticator app. Not a six-digit code.',
  },
}

interface Props {
  kind: EntryKind
  /** The entry whose value to replace. Without it, the form makes a new one. */
  replacing?: string
  /** With one, the value comes first, since it is all that is left to type. */
  suggestedName?: string
  /** For a value such as a user name, which need not be hidden while it is typed. */
  visible?: boolean
  onSaved(name: string): void
  onCancel(): void
}

export function EntryForm({ kind, replacing, suggestedName, visible, onSaved, onCancel }: Props) {
  const entries = useVault().data ?? []
  const [nameError, setNameError] = useState<string>()
  const save = useMutation({
    mutationFn: ({ name, value }: { name: string; value: string }) => putEntry(name, kind, value),
    onSuccess: ({ name }) => onSaved(name),
  })

  function problemWith(name: string) {
    // A name such as ".." would change the request's path before the server could refuse it.
    if (!/[\p{L}\p{N}]/u.test(name)) return 'A name needs a letter or a digit.'
    const isTaken = !replacing && entries.some((entry) => entry.name === name)
    return isTaken ? 'You have an entry with that name. Choose another.' : undefined
  }

  function submit({ name: typed = '', value = '' }: FormValues) {
    const name = replacing ?? typed.trim().normalize()
    const problem = problemWith(name)
    setNameError(problem)
    // A password may end in a space. After a user name, that is the keyboard's doing.
    if (!problem) save.mutate({ name, value: visible ? value.trim() : value })
  }

  const nameField = !replacing && (
    <TextField
      name="name"
      label="Name"
      defaultValue={suggestedName?.slice(0, NAME_LENGTH)}
      maxLength={NAME_LENGTH}
      error={nameError}
    />
  )

  return (
    <Form onSubmit={submit}>
      {!suggestedName && nameField}
      <TextField
        name="value"
        {...VALUE_FIELDS[kind]}
        type={visible ? 'text' : 'password'}
        autoCapitalize="none"
        autoComplete={visible ? 'off' : 'new-password'}
      />
      {suggestedName && nameField}
      <ErrorNotice error={save.error} />
      <SubmitRow label="Save" busy={save.isPending} onCancel={onCancel} />
    </Form>
  )
}
