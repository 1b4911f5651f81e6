import { useMutation } from '@tanstack/react-query'
import { NoChromium } from '../live/no-chromium.tsx'
import { Badge } from '../ui/badge.tsx'
import { Button } from '../ui/button.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { Notice } from '../ui/notice.tsx'
import { Bindings } from './bindings.tsx'
import { LatestRun } from './latest-run.tsx'
import { type AccountProps, loginRoute, type Reconnect, targetOf, useReconnect } from './routes.ts'
import { TestResult, useLoginTest } from './test-login.tsx'

const isBound = ({ slots, bindings }: Pick<Reconnect, 'slots' | 'bindings'>) =>
  slots.every(({ key, optional }) => optional || Object.hasOwn(bindings, key))

/** One account's card: whether its recipe can run, how it last went, and what it types. */
export function AutoReconnect(props: AccountProps) {
  const { account } = props
  const test = useLoginTest(props)

  /** An account that has no session logs in at once, while the person is here to see how it goes. */
  function logInIfNeeded(state: Reconnect) {
    const canRun = isBound(state) && state.browserAvailable && !state.connecting
    if (canRun && state.session !== 'connected') test.mutate()
    else test.reset()
  }

  return (
    <Loaded query={useReconnect(props)}>
      {(state) => (
        <div className="card divide-y divide-line">
          <div className="grid grid-cols-1 gap-3 p-4">
            <div className="flex flex-wrap items-center gap-x-2">
              <h3 className="font-medium">{account}</h3>
              <Readiness state={state} />
              {isBound(state) && state.browserAvailable && (
                <div className="ml-auto">
                  <Button busy={test.isPending} onClick={() => test.mutate()}>
                    Test the login
                  </Button>
                </div>
              )}
            </div>
            {!state.browserAvailable && <NoChromium title="Auto-reconnect needs Chromium" />}
            {state.connecting && <OpenLogin {...props} />}
            {state.unconfirmed && (
              <Notice tone="warn" title="Are these the entries for this login?">
                They were picked before this account's cookies were replaced, so they may be another
                user's. workbench types none of them until you press Save bindings.
              </Notice>
            )}
            <TestResult test={test} state={state} />
            {!test.isPending && (
              <>
                <NoSession state={state} />
                <LatestRun steps={state.steps} run={state.latestRun} />
                <Cooldown state={state} />
              </>
            )}
          </div>
          {(state.slots.length > 0 || state.cooldownUntil) && (
            <Bindings
              {...props}
              state={state}
              onSaved={(bindings) => logInIfNeeded({ ...state, bindings })}
            />
          )}
        </div>
      )}
    </Loaded>
  )
}

function Readiness({ state }: { state: Reconnect }) {
  if (!isBound(state)) return <Badge>Not set up</Badge>
  if (!state.browserAvailable) return <Badge tone="warn">Unavailable</Badge>
  if (state.cooldownUntil || state.connecting || state.unconfirmed) return <Badge>Paused</Badge>
  return <Badge tone="good">Ready</Badge>
}

function NoSession({ state }: { state: Reconnect }) {
  const { session, latestRun, cooldownUntil, browserAvailable } = state
  const isExplained = latestRun && latestRun.outcome !== 'succeeded' && cooldownUntil
  if (session === 'connected' || session === 'none' || isExplained) return null
  const willLogIn = isBound(state) && browserAvailable && !cooldownUntil && !state.unconfirmed
  if (session === 'pending') return willLogIn && <Notice>An agent's first call logs in.</Notice>
  return (
    <Notice tone="warn" title="The session has expired">
      {willLogIn
        ? "An agent's next call logs in again."
        : 'Press Reconnect, above, to log in by hand.'}
    </Notice>
  )
}

function Cooldown({ state: { cooldownUntil, heldBy, latestRun } }: { state: Reconnect }) {
  if (!cooldownUntil) return null
  const until = new Date(cooldownUntil).toLocaleTimeString([], { timeStyle: 'short' })
  const isDown =
    latestRun?.reason === 'SITE_UNAVAILABLE' || latestRun?.reason === 'NAVIGATION_FAILED'
  const ownCause = isDown ? 'to give the site time' : 'to keep your account from being locked'
  const cause = heldBy
    ? `since a login to ${heldBy.integration} failed with “${heldBy.entry}”`
    : ownCause
  return (
    <p className="text-muted">
      No new attempt before {until}, {cause}. Saving the bindings, correcting one of their entries
      or reconnecting ends the wait.
    </p>
  )
}

function OpenLogin(props: AccountProps) {
  const cancel = useMutation({ mutationFn: () => loginRoute.cancel.$post(targetOf(props)) })
  const close = (
    <Button busy={cancel.isPending} onClick={() => cancel.mutate()}>
      Close it
    </Button>
  )
  return (
    <Notice tone="info" title="A login by hand is open" action={close}>
      {cancel.error?.message ?? 'Auto-reconnect waits until you capture or close it.'}
    </Notice>
  )
}
