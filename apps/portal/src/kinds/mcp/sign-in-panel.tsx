import { useMutation } from '@tanstack/react-query'
import { Link } from 'wouter'
import { codeOf } from '../../api/errors.ts'
import { integrationRoute, reloadIntegrations, startSignIn } from '../../api/integrations.ts'
import type { ConnectProps } from '../../connecting/props.ts'
import { Button } from '../../ui/button.tsx'
import { Form, type FormValues } from '../../ui/form.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { AppFields, appIn } from './fields.tsx'
import { KeyForm } from './key-form.tsx'
import { WithServer } from './servers.tsx'

const NEEDS_APP = ['NO_REGISTRATION', 'REGISTRATION_FAILED']

/** Signs in to a server. It also asks for a new key or an OAuth app, if the server needs one. */
export function SignInPanel({ integration, account }: ConnectProps) {
  const { name, canManage, health, accounts } = integration
  const start = useMutation({
    async mutationFn(values: FormValues) {
      const app = appIn(values)
      if (app) await integrationRoute.$patch({ param: { name }, json: { settings: { app } } })
      await startSignIn(name, account)
    },
    // The server stores why a sign-in could not start, and reports it as the health's problem.
    onError: reloadIntegrations,
  })
  const code = health.problem?.code
  const needsApp = NEEDS_APP.includes(code ?? '')
  // With no account to expire, only a key can need reconnecting.
  const isKeyRefused = health.state === 'needs_reconnect' && accounts.length === 0
  const isNextStep = needsApp || accounts.length > 0 || health.state === 'needs_sign_in'

  return (
    <>
      {isKeyRefused && (
        <WithServer name={name}>
          {(server) => <KeyForm server={server} shownProblem={health.problem?.message} />}
        </WithServer>
      )}
      {code === 'CLIENT_REFUSED' && (
        <Link href="/agents" className="link">
          The configuration for your agents now lists it.
        </Link>
      )}
      <Form onSubmit={start.mutate}>
        {needsApp && canManage && <AppFields />}
        {needsApp && !canManage && <p>This server is for everyone, so ask an admin to do that.</p>}
        {codeOf(start.error) !== code && <ErrorNotice error={start.error} />}
        <Button type="submit" variant={isNextStep ? 'primary' : 'plain'} busy={start.isPending}>
          {isKeyRefused ? 'Sign in instead' : 'Sign in'}
        </Button>
      </Form>
      {code === 'NOT_SIGNED_IN' && canManage && (
        <p className="text-muted text-xs">
          If it takes a key instead, edit the server and add the key as a header.
        </p>
      )}
    </>
  )
}
