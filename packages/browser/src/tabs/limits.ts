import { CodedError } from '@workbench/common'
import type { Page } from 'playwright-core'

const MAX_OWN_TABS = 10
const MAX_USER_TABS = 30
/** Kept for logins, the person and each agent's first tab, so that no agent can shut those out. */
const RESERVED_TABS = 10

const atLimit = (message: string) => new CodedError('TAB_LIMIT', message)

/** Why there is no room for another tab, for an agent or a person who has `own` of them already. */
export function tabRefusal(userPages: Set<Page>, own = 0, isAgent = false): CodedError | undefined {
  if (own >= MAX_OWN_TABS) {
    return atLimit(`You are at the limit of ${MAX_OWN_TABS} tabs. Close one, then try again.`)
  }
  const limit = isAgent && own > 0 ? MAX_USER_TABS - RESERVED_TABS : MAX_USER_TABS
  if (userPages.size < limit) return undefined
  return atLimit(
    `The user's browser has ${userPages.size} tabs open, and no room for more. Close one, then try again.`,
  )
}

/** Throws `TAB_LIMIT` if there is no room for a login's first tab. */
export function checkRoom(userPages: Set<Page>) {
  const refusal = tabRefusal(userPages)
  if (refusal) throw refusal
}
