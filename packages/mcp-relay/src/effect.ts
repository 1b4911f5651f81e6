import { isRecord } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'

/** The effect that a listed tool's annotations declare. */
export function declaredEffect(tool: unknown): Effect {
  const annotations = isRecord(tool) && isRecord(tool.annotations) ? tool.annotations : {}
  if (annotations.readOnlyHint === true) return 'read'
  return annotations.destructiveHint === true ? 'destructive' : 'write'
}
