import { useMutation, useQuery } from '@tanstack/react-query'
import { useEffect } from 'react'
import { body } from '../../../api/client.ts'
import { useIntegration } from '../../../api/integrations.ts'
import { reconnectRoute } from '../../../cookie/routes.ts'
import { Button } from '../../../ui/button.tsx'
import { Dialog } from '../../../ui/dialog.tsx'
import { TextField } from '../../../ui/field.tsx'
import { Actions, Done, Form } from '../../../ui/form.tsx'
import { Loaded } from '../../../ui/loaded.tsx'
import { ErrorNotice, Notice } from '../../../ui/notice.tsx'
import { Working } from '../../../ui/working.tsx'
import type { LoginRequest } from '../open-window.ts'
import { type Site, siteQuery } from '../queries.ts'
import { Gaps, PasswordHosts, Steps } from '../recipe/steps.tsx'
import { FailedTest } from './failed-test.tsx'
import { NextSteps } from './next-steps.tsx'
import { type Connected, forget, loginRoute, targetOf } from './routes.ts'

interface Props {
  login: LoginRequest
  title: string
  typed: Connected['typed']
  onClose(): void
}

/** What follows a login: what was learned, the offer to keep the password, and the test. */
export function Outcome({ login, title, typed, onClose }: Props) {
  // A key of its own, since what the page has cached is from before the login was learned.
  const site = useQuery({ ...siteQuery(login.name), queryKey: ['learned', login.name], gcTime: 0 })
  useEffect(() => {
    // The server forgets by itself in the end, should this request fail.
    const leave = () => void forget(login).catch(() => {})
    const leaving = new AbortController()
    for (const event of ['pagehide', 'popstate']) addEventListener(event, leave, leaving)
    return () => leaving.abort()
  }, [])

  return (
    <Dialog title={`You are logged in to ${title}`} wide onClose={onClose}>
      {(close) => (
        <Loaded query={site}>
          {(loaded) => <Offer login={login} site={loaded} typed={typed} close={close} />}
        </Loaded>
      )}
    </Dialog>
  )
}

/** The person may still be typing for the site, so no button may have the focus. */
const focus = (element: HTMLElement | null) => element?.focus()

interface OfferProps extends Pick<Props, 'login' | 'typed'> {
  site: Site
  close(): void
}

function Offer({ login, site, typed, close }: OfferProps) {
  const target = targetOf(login)
  const integration = useIntegration(login.name)
  const test = useMutation({ mutationFn: () => body(reconnectRoute.test.$post(target)) })
  const keep = useMutation({
    mutationFn: (seed?: string) => loginRoute.keep.$post({ ...target, json: { seed } }),
    onSuccess: () => test.mutate(),
  })
  const decline = useMutation({ mutationFn: () => forget(login) })
  const end = (
    <>
      <NextSteps name={login.name} />
      <Done onClick={close} />
    </>
  )

  if (!site.recipe || typed.length === 0 || decline.isSuccess) {
    return (
      <>
        <Notice tone="good" title="The session is saved">
          workbench kept nothing that you typed. If it cannot log in by itself when the session
          ends, your agent gives you a link.
          {decline.isSuccess && ' To keep the password later, press Reconnect and log in again.'}
        </Notice>
        {!decline.isSuccess && <Gaps site={site} />}
        {end}
      </>
    )
  }
  if (test.isPending) {
    return (
      <>
        <Working text="Logging in once in a fresh browser, to test the steps." />
        {typed.some(({ kind }) => kind === 'seed') && (
          <p className="text-muted">It waits for your next one-time code, for up to 30 seconds.</p>
        )}
        <Steps site={site} />
      </>
    )
  }
  if (!test.isIdle) {
    return (
      <>
        {test.data?.ok ? (
          <Notice tone="good" title="The login works">
            When the site ends your session, workbench logs in again by itself.
          </Notice>
        ) : (
          <Loaded query={integration}>
            {(loaded) => (
              <FailedTest
                integration={loaded}
                account={login.account}
                failure={test.data?.ok === false ? test.data : { message: test.error?.message }}
              />
            )}
          </Loaded>
        )}
        {end}
      </>
    )
  }

  return (
    <Form onSubmit={({ seed }) => keep.mutate(seed)}>
      <p ref={focus} tabIndex={-1} className="outline-none">
        When the site ends your session, workbench can log in again by itself, with these steps:
      </p>
      <Steps site={site} />
      <PasswordHosts site={site} />
      <Gaps site={site} />
      {typed.some(({ kind }) => kind === 'seed') && (
        <TextField
          name="seed"
          label="Authenticator seed"
          type="password"
          autoComplete="new-password"
          hint="The setup key or otpauth:// link behind the site's QR code, and not a six-digit code. Many authenticator apps and password managers can show it. If yours cannot, set up two-factor login on the site anew, copy the key that it shows, and log in here once more."
        />
      )}
      <p className="text-muted">
        What you typed would be in your vault as{' '}
        {new Intl.ListFormat('en').format(typed.map(({ entry }) => `“${entry}”`))}. Entries are
        encrypted, and no agent can read them.
      </p>
      <ErrorNotice error={keep.error ?? decline.error} />
      <Actions>
        <Button busy={decline.isPending} onClick={() => decline.mutate()}>
          Do not keep it
        </Button>
        <Button type="submit" variant="primary" busy={keep.isPending}>
          Keep the password and test the login
        </Button>
      </Actions>
    </Form>
  )
}
