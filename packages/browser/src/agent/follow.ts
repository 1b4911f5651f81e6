import { setTimeout as sleep } from 'node:timers/promises'
import { ignore } from '../ignore.ts'
import type { AgentSession } from './session.ts'

const FOLLOW_MS = 10_000
const POLL_MS = 50

/** Lets a navigation that began after `since` arrive, so that the result tells where it led. */
export async function follow({ tabs, note }: AgentSession, since: number, signal: AbortSignal) {
  const deadline = performance.now() + FOLLOW_MS
  do await sleep(POLL_MS)
  while (tabs.navigations.underWay(since) && performance.now() < deadline && !signal.aborted)
  if (tabs.navigations.underWay(since)) return note('The page is still loading.')
  await tabs.active()?.page.waitForLoadState('domcontentloaded', { signal }).catch(ignore)
}
