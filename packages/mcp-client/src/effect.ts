import { isRecord } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'

const annotationsOf = (tool: unknown) =>
  isRecord(tool) && isRecord(tool.annotations) ? tool.annotations : {}

/** The effect that a listed tool declares. In MCP, `destructiveHint` is true unless it is given. */
export function declaredEffect(tool: unknown): Effect {
  const { readOnlyHint, destructiveHint } = annotationsOf(tool)
  if (readOnlyHint === true) return 'read'
  return destructiveHint === false ? 'write' : 'destructive'
}

/** A listed tool, with annotations that declare `effect`. Clients decide by them what to confirm. */
export const withEffect = (tool: Record<string, unknown>, effect: Effect) => ({
  ...tool,
  annotations: {
    ...annotationsOf(tool),
    readOnlyHint: effect === 'read',
    destructiveHint: effect === 'destructive',
  },
})
