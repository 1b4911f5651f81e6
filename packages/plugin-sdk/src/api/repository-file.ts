import { isUtf8 } from 'node:buffer'
import { z } from 'zod'
import { pageFromStart } from './long-text.ts'
import type { PageRequest } from './paging.ts'
import { ToolError } from './tool-error.ts'

const MAX_FILE_BYTES = 10_000_000

/** Reads a page of a repository's file: as text if it is UTF-8, and otherwise as base64. */
export async function pageOfFile(
  { path, size }: { path: string; size: number },
  page: PageRequest,
  load: () => Uint8Array | Promise<Uint8Array>,
) {
  if (size > MAX_FILE_BYTES) {
    const message = `${path} has ${size} bytes, over the limit of ${MAX_FILE_BYTES}.`
    throw new ToolError('TOOL_FAILED', `${message} Clone the repository to read it.`)
  }
  const bytes = Buffer.from(await load())
  const encoding = isUtf8(bytes) ? 'utf8' : 'base64'
  const { text, nextCursor } = pageFromStart(bytes.toString(encoding), page)
  return { size, encoding, content: text, nextCursor }
}

/** The `content` and `encoding` arguments of a tool that commits a file. */
export const fileContentArgs = {
  content: z.string().describe('The whole new content, not a diff.'),
  encoding: z.enum(['utf8', 'base64']).default('utf8').describe('base64 for a binary file.'),
}

export function contentAsBase64(args: { content: string; encoding: 'utf8' | 'base64' }): string {
  if (args.encoding === 'utf8') return Buffer.from(args.content).toString('base64')
  const unwrapped = args.content.replace(/\s/g, '')
  if (z.base64().safeParse(unwrapped).success) return unwrapped
  throw new ToolError('INVALID_ARGS', 'content is not base64. For text, leave encoding out.')
}
