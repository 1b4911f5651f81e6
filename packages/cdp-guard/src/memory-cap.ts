import { setTimeout as sleep } from 'node:timers/promises'
import { CodedError } from '@workbench/common'
import { type ProcessMemory, procMeter, psMeter } from './process-memory.ts'

/** A page can spread its memory over the processes of many frames, so their sum has a cap too. */
const PAGES_PER_BROWSER = 4
/** How long after a process is killed Chromium may take to report its pages as crashed. */
const REPORT_MS = 5000
/** About as fast as a page can fill memory. */
const FASTEST_MB_PER_MS = 3
const LONGEST_PAUSE_MS = 1000
const SETTING = 'BROWSER_PAGE_MEMORY_MB'

/**
 * Kills a process of Chromium's that holds too much memory. V8's own limit would not do, since it
 * counts neither ArrayBuffers nor the DOM, and gives each worker a heap of its own.
 */
export interface MemoryCap {
  /** The `MEMORY_LIMIT` for a process that was killed just now, if one was. */
  lastKill(): CodedError | undefined
  /** Whether it was the main process, which takes every page along. */
  endedBrowser(): boolean
  /** Takes what Chromium logs. V8 may end a page whose heap is full before the next measurement. */
  readLog(text: unknown): void
  stop(): void
}

const pageUsed = (capMb: number) => `The page used more than its ${capMb} MB of memory`

/** The process to kill, if any. The main process serves every tab, so only the sum can end it. */
export function overCap(processes: ProcessMemory[], mainPid: number, capMb: number) {
  const bySize = processes.toSorted((a, b) => b.megabytes - a.megabytes)
  const child = bySize.find(({ pid }) => pid !== mainPid)
  if (child && child.megabytes > capMb) {
    return { pid: child.pid, what: pageUsed(capMb) }
  }
  const [largest] = bySize
  const total = processes.reduce((sum, { megabytes }) => sum + megabytes, 0)
  const totalCap = capMb * PAGES_PER_BROWSER
  if (!largest || total <= totalCap) return undefined
  return {
    pid: largest.pid,
    what: `The page was part of a browser that used more than its ${totalCap} MB of memory`,
  }
}

/** Measuring costs CPU, so it pauses for as long as no process could reach a cap. */
export function safePauseMs(processes: ProcessMemory[], capMb: number): number {
  const sizes = processes.map(({ megabytes }) => megabytes)
  const total = sizes.reduce((sum, size) => sum + size, 0)
  const room = Math.min(capMb - Math.max(0, ...sizes), capMb * PAGES_PER_BROWSER - total)
  return Math.min(room / FASTEST_MB_PER_MS, LONGEST_PAUSE_MS)
}

export function capMemory(mainPid: number, capMb: number): MemoryCap {
  const meter = (process.platform === 'linux' ? procMeter : psMeter)(mainPid)
  let last: { error: CodedError; pid?: number; at: number } | undefined
  let isStopped = false

  function note(what: string, pid?: number) {
    const message = `${what}, and was ended. An admin can raise ${SETTING}.`
    const details = { limitMb: capMb, setting: SETTING }
    last = {
      error: new CodedError('MEMORY_LIMIT', message, { details }),
      pid,
      at: performance.now(),
    }
  }

  function check(processes: ProcessMemory[]) {
    const over = overCap(processes, mainPid, capMb)
    if (!over || isStopped) return
    note(over.what, over.pid)
    process.kill(over.pid, 'SIGKILL')
  }

  async function run() {
    while (!isStopped) {
      let pauseMs = 0
      try {
        const processes = await meter.measure()
        pauseMs = safePauseMs(processes, capMb)
        check(processes)
      } catch {
        // A process may end by itself before it is killed.
      }
      await sleep(Math.max(pauseMs, meter.everyMs), undefined, { ref: false })
    }
  }
  void run()

  return {
    lastKill: () => (last && performance.now() - last.at < REPORT_MS ? last.error : undefined),
    endedBrowser: () => last?.pid === mainPid,
    readLog(text) {
      if (String(text).includes('V8 javascript OOM')) note(pageUsed(capMb))
    },
    stop() {
      isStopped = true
    },
  }
}
