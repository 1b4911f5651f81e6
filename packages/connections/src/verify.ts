import { CodedError, type Fetch } from '@workbench/common'
import type { Connection, ConnectionStore } from '@workbench/core'
import type { Integration } from '@workbench/plugin-sdk'
import type { AuthMode } from './mode.ts'
import { runProbe } from './probe.ts'

/** Rejects unless a key may be stored: it must not be refused, or replace a working one unchecked. */
export async function verifyKey(
  integration: Integration,
  candidate: Connection,
  { mode, store, publicFetch }: { mode: AuthMode; store: ConnectionStore; publicFetch: Fetch },
): Promise<void> {
  const { userId, account } = candidate
  const noDeadline = {
    signal: new AbortController().signal,
    offTheClock: <T>(work: () => T) => work(),
  }
  const credential = await mode.open(integration, candidate, noDeadline)
  const result = credential && (await runProbe(integration, credential, { userId, publicFetch }))
  if (!result || result.verdict === 'works') return

  const name = integration.displayName ?? integration.name
  if (result.verdict !== 'unknown') {
    const problem =
      result.verdict === 'refused' ? 'refused this key' : 'was not found at that address'
    throw new CodedError(
      'INVALID_VALUES',
      `${name} ${problem}, so nothing was saved. ${result.reason}`,
    )
  }
  const replacesWorking = (await store.list(userId)).some(
    (it) =>
      it.integration === integration.name && it.account === account && it.status === 'connected',
  )
  if (!replacesWorking) return
  const message = `${name} could not check this key, so "${account}" keeps the credential that it has. Try again soon. ${result.reason}`
  throw new CodedError('UPSTREAM_ERROR', message)
}
