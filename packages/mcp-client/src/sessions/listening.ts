import { setTimeout as delay } from 'node:timers/promises'
import type { Client } from '@modelcontextprotocol/client'

/** Some servers send a stream's headers only with its first event, so opening is not waited out. */
const OPEN_WAIT_MS = 300
const FIRST_PAUSE_MS = 100
const LONGEST_PAUSE_MS = 15_000
/** A stream that lasts this long was sound, so the pauses start again from the shortest. */
const SOUND_MS = 1000

/** The lists whose changes a server says that it announces. */
export function changingLists(client: Client) {
  const capabilities = client.getServerCapabilities() ?? {}
  const lists = ['tools', 'prompts', 'resources'] as const
  return lists.filter((list) => capabilities[list]?.listChanged)
}

/** The notifications that may have been missed while nothing listened. */
export const changeNotices = (client: Client) =>
  changingLists(client).map((list) => ({ method: `notifications/${list}/list_changed` }))

/**
 * Listens until the stream ends, and may then ask for a pause in milliseconds. It calls `opened`
 * once the server has agreed, which says `again` if an attempt has failed since the last time.
 */
type Listen = (opened: () => 'again' | undefined) => Promise<'stop' | number | undefined>

/** Keeps a server's stream open until `signal` aborts. It resolves when the first attempt is through. */
export function keepListening(signal: AbortSignal, listen: Listen): Promise<void> {
  const pause = (ms: number) => delay(ms, undefined, { signal, ref: false }).catch(() => {})

  async function run(ready: () => void) {
    let hasFailed = false
    let pauseMs = FIRST_PAUSE_MS
    while (!signal.aborted) {
      let openedAt = Infinity
      const next = await listen(() => {
        ready()
        openedAt = performance.now()
        return hasFailed ? 'again' : undefined
      }).catch(() => undefined)
      ready()
      if (next === 'stop') return
      hasFailed = openedAt === Infinity
      if (performance.now() - openedAt > SOUND_MS) pauseMs = FIRST_PAUSE_MS
      await pause(Math.min(Math.max(pauseMs, next ?? 0), LONGEST_PAUSE_MS))
      pauseMs *= 2
    }
  }

  return new Promise((ready) => {
    setTimeout(ready, OPEN_WAIT_MS).unref()
    void run(ready)
  })
}
