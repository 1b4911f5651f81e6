import type { AgentLine } from '@workbench/core'

/** Only an execution's end makes it whole. The rest of its share is room for the least steps. */
const RUNNING_SHARE = 0.95
const LEAST_STEP = 1e-6

/**
 * A batch is one request, and so has one count of progress. Each execution counts for 1 of the total,
 * and for a part of that while it runs.
 */
export function shareLine(line: AgentLine, total: number) {
  const shares: number[] = new Array(total).fill(0)
  let hasReported = false

  function report(index: number, share: number, message?: string) {
    shares[index] = share
    line.progress?.({ progress: shares.reduce((sum, it) => sum + it), total, message })
  }

  return {
    lineOf: (index: number, tool: string): AgentLine => ({
      ask: line.ask,
      notify: line.notify,
      progress(update) {
        hasReported = true
        const part = update.total ? Math.min(update.progress / update.total, 1) : 0
        const share = Math.max(part * RUNNING_SHARE, (shares[index] ?? 0) + LEAST_STEP)
        report(index, share, update.message ? `${tool}: ${update.message}` : tool)
      },
    }),

    /** A batch in which no tool reports stays silent, so that its reply needs no stream. */
    finished(index: number) {
      if (hasReported) report(index, 1)
      else shares[index] = 1
    },
  }
}
