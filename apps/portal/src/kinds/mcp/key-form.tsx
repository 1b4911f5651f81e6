import { useMutation } from '@tanstack/react-query'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { Form, type FormValues } from '../../ui/form.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { type Server, serverRoute, useServers } from './servers.tsx'

const anyOf = new Intl.ListFormat('en', { type: 'disjunction' })

/** Replaces a key that the server refuses, or says who can. */
export function KeyForm({ server, shownProblem }: { server: Server; shownProblem?: string }) {
  const { name, canManage, shared, keyHeaders, hasKeyInUrl } = server
  const admins = useServers().data?.admins ?? []
  const hasSeveral = keyHeaders.length + Number(hasKeyInUrl) > 1
  const save = useMutation({
    mutationFn(values: FormValues) {
      const typed = keyHeaders.map((header) => [header, values[`header:${header}`] ?? ''] as const)
      const headers = Object.fromEntries(typed.filter(([, value]) => value.trim()))
      return serverRoute.key.$put({
        param: { name },
        json: { headers, url: values.url || undefined },
      })
    },
  })

  if (!canManage) {
    return <p>You can ask {anyOf.format(admins)}.</p>
  }
  const kept = hasSeveral ? 'Leave it empty to keep what is stored.' : undefined
  return (
    <Form onSubmit={save.mutate}>
      {keyHeaders.map((header) => (
        <TextField
          key={header}
          name={`header:${header}`}
          label={`New key for the ${header} header`}
          type="password"
          optional={hasSeveral}
          hint={kept}
        />
      ))}
      {hasKeyInUrl && (
        <TextField
          name="url"
          label="URL with the new key"
          inputMode="url"
          optional={hasSeveral}
          hint={kept}
        />
      )}
      {save.error?.message !== shownProblem && <ErrorNotice error={save.error} />}
      <Button type="submit" variant="primary" busy={save.isPending}>
        {shared ? 'Replace the key for everyone' : 'Replace the key'}
      </Button>
    </Form>
  )
}
