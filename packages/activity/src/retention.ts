import { type Clock, type Logger, messageOf } from '@workbench/common'
import type { ActivityStore } from '@workbench/store'

const PRUNE_EVERY_MS = 10 * 60_000

export interface RetentionOptions {
  store: Pick<ActivityStore, 'prune'>
  keepMs: number
  log: Logger
  now?: Clock
}

/** Prunes now, and then every ten minutes. Replicas may do so side by side. */
export function startPruning({ store, keepMs, log, now = Date.now }: RetentionOptions) {
  const stopping = new AbortController()
  let timer: NodeJS.Timeout | undefined
  let running = prune()

  async function prune() {
    try {
      await store.prune(now() - keepMs, stopping.signal)
    } catch (error) {
      log.warn({ reason: messageOf(error) }, 'Old activity could not be deleted')
    }
    timer = setTimeout(() => {
      running = prune()
    }, PRUNE_EVERY_MS).unref()
  }

  return {
    async stop(): Promise<void> {
      stopping.abort()
      await running
      clearTimeout(timer)
    },
  }
}
