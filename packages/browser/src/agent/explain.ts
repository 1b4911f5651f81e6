import { CodedError, isCodedError, messageOf, whyNotLoaded } from '@workbench/common'
import { clip } from '../text.ts'

// Picked out of Playwright's log, which as a whole would quote fields' values.
const OBSTACLES =
  /element is not (visible|enabled|editable|stable)|outside of the viewport|intercepts pointer events|did not find some options/g
const MISUSE = /Unknown key|Element is not an? |cannot be filled|Cannot type text|Malformed value/

const isTimeout = (error: unknown) => error instanceof Error && error.name === 'TimeoutError'

/** Turns what Playwright throws into a code and a next step. */
export function explain(error: unknown): CodedError {
  if (isCodedError(error)) return error
  const log = messageOf(error)
  const [firstLine = ''] = log.split('\n')
  const cause = clip(firstLine.replace(/^[\w.]+: (Error: )?/, ''), 300)

  if (isTimeout(error)) {
    const obstacle = log.match(OBSTACLES)?.at(-1)
    const why = obstacle?.replace('intercepts pointer events', 'another element covers it')
    const what = why ? `It could not be done: ${why}.` : 'The page did not finish in time.'
    return new CodedError('TIMEOUT', `${what} See how it stands with browser_snapshot.`)
  }
  if (MISUSE.test(cause)) return new CodedError('INVALID_ARGS', cause)
  if (/not attached to the DOM/.test(cause)) {
    const message = 'The element has left the page. Call browser_snapshot for the current refs.'
    return new CodedError('INVALID_ARGS', message)
  }
  const failure = whyNotLoaded(cause)
  if (failure) return new CodedError('UPSTREAM_ERROR', `The page did not load (${failure}).`)
  if (/has been closed|crashed|context was destroyed/.test(cause)) {
    const message = 'The page closed, crashed or navigated during the call. See browser_tabs.'
    return new CodedError('TOOL_FAILED', message)
  }
  return new CodedError('TOOL_FAILED', cause)
}
