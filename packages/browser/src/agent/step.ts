import { CodedError } from '@workbench/common'
import type { Locator } from 'playwright-core'
import type { Tab } from '../tabs/tab.ts'
import type { AgentSession } from './session.ts'

/** What one command works with. */
export interface Step {
  session: AgentSession
  tab: Tab
  /** Aborts when the command's time is up, or a person takes over. */
  signal: AbortSignal
}

/** Fails at once, where Playwright would wait for a ref that cannot come back. */
export async function elementOf({ tab }: Step, ref: string): Promise<Locator> {
  const element = tab.page.locator(`aria-ref=${ref}`)
  if (await element.count().catch(() => 0)) return element
  throw new CodedError(
    'INVALID_ARGS',
    `No element on the page has the ref ${ref}. Call browser_snapshot for the current refs.`,
  )
}
