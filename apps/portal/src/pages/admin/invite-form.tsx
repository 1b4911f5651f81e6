import { useMutation } from '@tanstack/react-query'
import { api, body } from '../../api/client.ts'
import { Choice, TextField } from '../../ui/field.tsx'
import { Done, Form, type FormValues, SubmitRow } from '../../ui/form.tsx'
import { SignInLink } from './sign-in-link.tsx'

export function InviteForm({ close }: { close(): void }) {
  const invite = useMutation({
    mutationFn: ({ email = '', admin }: FormValues) =>
      body(api.admin.users.$post({ json: { email, admin: Boolean(admin) } })),
  })

  if (invite.data) {
    return (
      <>
        <SignInLink email={invite.data.user.email} {...invite.data} />
        <Done onClick={close} />
      </>
    )
  }
  return (
    <Form onSubmit={invite.mutate}>
      <TextField
        name="email"
        label="Email"
        inputMode="email"
        autoCapitalize="none"
        hint="workbench sends no mail. You get a link to pass on."
        error={invite.error?.message}
      />
      <Choice
        type="checkbox"
        name="admin"
        label="Make them an admin"
        hint="Admins manage people, plugins and OAuth apps."
      />
      <SubmitRow label="Create link" busy={invite.isPending} onCancel={close} />
    </Form>
  )
}
