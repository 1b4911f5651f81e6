import { setTimeout as delay } from 'node:timers/promises'
import { type Clock, createCache, messageOf } from '@workbench/common'
import { check } from './check.ts'
import type { Access, AccessContext } from './context.ts'
import { statusOf } from './status.ts'

/** How long a check that changed nothing stands in for the next with the same cause. */
const QUIET_MS = 30_000
const FIRST_WAIT_MS = 1500

/** What made the stored status doubtful. */
export type Doubt = 'unknown' | 'answered' | 'failed' | 'refused'

export type Rechecks = ReturnType<typeof createRechecks>

/** Checks that nobody asked for. An HTTP status alone does not show that a server speaks MCP. */
export function createRechecks(context: AccessContext, now?: Clock) {
  const recent = createCache<true>({ ttlMs: QUIET_MS, now })
  const firstWaits = createCache<true>({ ttlMs: QUIET_MS, now })
  const keyOf = ({ userId, server }: Access) => `${userId}/${server.revision}`
  let isClosed = false

  async function run({ userId, server }: Access): Promise<true | undefined> {
    const stateOf = (access: Access) =>
      `${statusOf(access, context.now()).state} ${access.findings.refusesProbe}`
    try {
      const before = await context.accessOf(userId, server)
      await check(context, before)
      return stateOf(before) === stateOf(await context.accessOf(userId, server)) || undefined
    } catch (error) {
      const fields = { server: server.name, reason: messageOf(error) }
      if (!isClosed) context.log.warn(fields, "A remote server's status was not stored")
      return true
    }
  }

  /** Never rejects. Of many requests with the same doubt, one asks the server. */
  async function recheck(access: Access, doubt: Doubt): Promise<void> {
    if (!isClosed) await recent.get(`${keyOf(access)}/${doubt}`, () => run(access))
  }

  return {
    recheck,

    /** Checks a server that nothing is known of. A slow one is waited for once, and briefly. */
    async checkNew(access: Access): Promise<void> {
      const checked = recheck(access, 'unknown')
      await firstWaits.get(keyOf(access), async () => {
        await Promise.race([checked, delay(FIRST_WAIT_MS, undefined, { ref: false })])
        return true
      })
    },

    close() {
      isClosed = true
    },
  }
}
