import type { Drafted, Recording } from '../recording.ts'
import type { DraftOptions } from './draft-tools.ts'

export { documentOf, toolsIn } from './document.ts'
export { editTool } from './edit.ts'
export { readHar } from './har.ts'
export type { DraftOptions }

/** Turns the requests that mattered into tools. It holds its thread while it works, and sends nothing. */
export async function draftTools(recording: Recording, options: DraftOptions): Promise<Drafted> {
  // Most programs only run tools that were learned before, so this is loaded on first use.
  return (await import('./draft-tools.ts')).draftAll(recording, options)
}
