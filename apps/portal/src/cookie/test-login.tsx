import { useMutation } from '@tanstack/react-query'
import { LoaderCircle } from 'lucide-react'
import { body } from '../api/client.ts'
import { ErrorNotice, Notice } from '../ui/notice.tsx'
import { type AccountProps, type Reconnect, reconnectRoute, targetOf } from './routes.ts'

export type LoginTest = ReturnType<typeof useLoginTest>

/** Runs the account's recipe once, in a browser that the site has never seen. */
export const useLoginTest = (props: AccountProps) =>
  useMutation({ mutationFn: () => body(reconnectRoute.test.$post(targetOf(props))) })

/** How the test went. A run that failed is left to `LatestRun`, which also shows its step. */
export function TestResult({ test, state }: { test: LoginTest; state: Reconnect }) {
  const { data: result, error, isPending } = test
  if (isPending) {
    const needsCode = state.slots.some(({ key, kind }) => kind === 'totp' && state.bindings[key])
    return (
      <p role="status" className="flex items-center gap-1.5 text-muted">
        <LoaderCircle className="shrink-0 motion-safe:animate-spin" /> Logging in now…
        {needsCode && ' It may wait half a minute for a one-time code that is unused.'}
      </p>
    )
  }
  if (!result) return <ErrorNotice error={error} />
  if (result.ok) {
    return (
      state.latestRun?.outcome === 'succeeded' && (
        <Notice tone="good" title="The login works">
          workbench logged in with nobody's help, and keeps that session.
        </Notice>
      )
    )
  }
  if (result.reason === state.latestRun?.reason) return null
  // The card says until when, in the person's own time zone.
  if (result.cooldownUntil) {
    return (
      state.cooldownUntil && (
        <Notice tone="warn">The test did not run, because of the wait below.</Notice>
      )
    )
  }
  return (
    <Notice tone="warn" title="The test did not run">
      {result.message}
    </Notice>
  )
}
