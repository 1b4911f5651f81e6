import { CodedError, within } from '@workbench/common'

// What keys and grants have in common.

const MAX_LENGTH = 100

/** The name that a person gives to a key or a grant. */
export function parseName(text: string): string {
  const name = text.trim()
  if (name && [...name].length <= MAX_LENGTH && !/\p{Cc}/u.test(name)) return name
  throw new CodedError('INVALID_NAME', `A name is one line of 1 to ${MAX_LENGTH} characters.`)
}

// Only people read "last used", so it need not be exact enough to cost a write on every call.
const TOUCH_EVERY_MS = 60_000
const TOUCH_WAIT_MS = 100

export async function noteUse(
  store: { touch(id: string, lastUsedAt: number): Promise<void> },
  { id, lastUsedAt = -Infinity }: { id: string; lastUsedAt?: number },
  time: number,
): Promise<void> {
  if (time - lastUsedAt < TOUCH_EVERY_MS) return
  // A locked or full database must not keep a valid key out. The next use tries again.
  await within(TOUCH_WAIT_MS, store.touch(id, time)).catch(() => {})
}
