import type { ToolContext } from '../tool.ts'

// `Symbol.for` gives every copy of the SDK the same one.
const LISTENER = Symbol.for('workbench.progress')

/** How far a call has come, as in MCP's `notifications/progress`. */
export interface Progress {
  /** It grows with each update. Without it, the updates are counted. */
  progress?: number
  total?: number
  message?: string
}

type Listening = ToolContext & { [LISTENER]?: (update: Progress) => void }

/** Tells the agent how far the tool has come, and starts the call's time limit again. */
export function reportProgress(ctx: ToolContext, update: Progress = {}): void {
  const listening: Listening = ctx
  listening[LISTENER]?.(update)
}

/** For a program that runs tools: has `listener` hear what a tool reports with this `ctx`. */
export function withProgress(ctx: ToolContext, listener: (update: Progress) => void): ToolContext {
  const listening: Listening = ctx
  listening[LISTENER] = listener
  return ctx
}
