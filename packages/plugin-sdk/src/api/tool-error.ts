import { CodedError } from '@workbench/common'

export type ToolErrorCode =
  'INVALID_ARGS' | 'NOT_CONNECTED' | 'RATE_LIMITED' | 'UPSTREAM_ERROR' | 'TOOL_FAILED'

/** What a handler throws to give the agent a code, a message and details of its choosing. */
export class ToolError extends CodedError<ToolErrorCode> {
  override name = 'ToolError'
}
