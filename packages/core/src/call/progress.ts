import type { Progress } from './agent-line.ts'

/** This many updates pass at once. After them one passes in each interval, and the latest wins. */
const BURST = 50
const INTERVAL_MS = 100

export interface ProgressFilter {
  add(update: Progress): void
  /** Sends the update that is held back, if there is one. */
  flush(): void
}

/** A plugin or a server may give anything. */
const finite = (value: unknown) => (Number.isFinite(value) ? (value as number) : undefined)

/** Thins a flood of updates, and makes their numbers increase, as MCP requires. */
export function createProgressFilter(
  send: (update: Progress & { progress: number }) => void,
): ProgressFilter {
  let last: number | undefined
  /** A count that starts again, as for a second stage, carries on from where the first ended. */
  let offset = 0
  let held: Parameters<typeof send>[0] | undefined
  let timer: NodeJS.Timeout | undefined
  let allowance = BURST
  let countedAt = performance.now()

  function flush() {
    clearTimeout(timer)
    timer = undefined
    if (!held) return
    const update = held
    held = undefined
    allowance--
    send(update)
  }

  function add({ progress, total, message }: Progress) {
    const own = finite(progress) ?? (last ?? 0) - offset + 1
    if (last !== undefined && own + offset <= last) offset = last - own + 1
    last = own + offset
    const end = finite(total)
    held = {
      progress: last,
      total: end === undefined ? end : end + offset,
      message: typeof message === 'string' ? message : undefined,
    }
    const now = performance.now()
    allowance = Math.min(BURST, allowance + (now - countedAt) / INTERVAL_MS)
    countedAt = now
    if (allowance >= 1) flush()
    else timer ??= setTimeout(flush, INTERVAL_MS)
  }

  return { add, flush }
}
