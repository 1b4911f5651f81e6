import { codeOf } from '@workbench/common'
import { parseAside, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import type * as Mime from './mime.ts'

type Name = Exclude<keyof typeof Mime, 'moduleUrl'>

/** Calls a function of mime.ts in another thread. The libraries are large, and load on first use. */
export async function inThread<Called extends Name>(
  ctx: ToolContext,
  name: Called,
  ...args: Parameters<(typeof Mime)[Called]>
) {
  return parseAside(ctx, await import('./mime.ts'), name, ...args).catch((cause) => {
    // The SDK's own refusal speaks of Markdown.
    if (codeOf(cause) !== 'INVALID_ARGS') throw cause
    const message =
      'The message takes too long or too much memory to process. Use Gmail itself for it.'
    throw new ToolError('TOOL_FAILED', message, { cause })
  })
}

/** A Buffer crosses threads as a plain Uint8Array. */
export const asBuffer = (bytes: Uint8Array) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
