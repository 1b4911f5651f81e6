/** How long a statement waits for a lock, or for a database that shows no sign of work. */
export const WAIT_MS = 5000
/** A request runs several statements, so after one has waited in vain the next ones wait less. */
const SHORT_WAIT_MS = 750
/** Another process may be migrating. */
export const OPENING_WAIT_MS = 30_000

/** Decides how long the next statement may wait. */
export interface Waits {
  ms(): number
  /** The database is open and migrated, and requests will now be waiting on it. */
  serve(): void
  succeeded(): void
  gaveUp(): void
}

export function createWaits(): Waits {
  let isServing = false
  let hasGivenUp = false
  return {
    ms: () => (!isServing ? OPENING_WAIT_MS : hasGivenUp ? SHORT_WAIT_MS : WAIT_MS),
    serve() {
      isServing = true
    },
    succeeded() {
      hasGivenUp = false
    },
    gaveUp() {
      hasGivenUp = true
    },
  }
}
