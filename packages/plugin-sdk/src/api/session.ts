import { type CsrfPlace, loadCsrfToken } from '@workbench/common'
import type { ToolContext } from '../tool.ts'
import { ToolError } from './tool-error.ts'

// `Symbol.for` gives every copy of the SDK the same one.
const ENDED = Symbol.for('workbench.session-ended')

/** Loads a page, and gives the CSRF token in its `<meta>` tag or form field. Nothing is cached. */
export const csrfToken = (
  ctx: ToolContext,
  page: string | URL,
  place: CsrfPlace,
): Promise<string> => loadCsrfToken(ctx.http, page, place)

export interface SessionEnd {
  /** The call has changed nothing so far, so even a tool that writes may be run again. */
  safeToRepeat?: boolean
}

/** Ends the handler, since a reply shows that the cookie session has ended. It always throws. */
export function sessionEnded(end: SessionEnd = {}): never {
  throw Object.assign(new ToolError('NOT_CONNECTED', 'The session has ended.'), { [ENDED]: end })
}

/** For a program that runs tools: what a handler told `sessionEnded`, if that is what it threw. */
export const sessionEndOf = (thrown: unknown): SessionEnd | undefined =>
  thrown instanceof Error ? Reflect.get(thrown, ENDED) : undefined
