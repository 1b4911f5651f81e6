import { defineTool, fileContent, type Reply, ToolError, textPageArgs } from '@workbench/plugin-sdk'
import { api } from './api.ts'
import { FileRef, fileInfo, type SlackFile, toFile } from './files.ts'

const MAX_FILE_BYTES = 10_000_000
const CANVAS = 'application/vnd.slack-docs'

function addressOf({ id, size = 0, is_external, url_private }: SlackFile): URL {
  const refusal = (reason: string) => new ToolError('TOOL_FAILED', `File ${id} ${reason}.`)
  if (!url_private) throw refusal("has no content: it was deleted, or Slack's plan hides it")
  if (is_external) throw refusal(`is kept outside Slack, at ${url_private}`)
  if (size > MAX_FILE_BYTES) throw refusal(`has ${size} bytes, over the limit of ${MAX_FILE_BYTES}`)
  return new URL(url_private)
}

/** Slack refuses a download with status 200 and its sign-in page. */
function isSignInPage(file: SlackFile, { headers, body }: Reply<Uint8Array>): boolean {
  if (!headers.get('content-type')?.startsWith('text/html')) return false
  // A canvas comes as a fragment of HTML, whose length is not the file's size.
  if (file.mimetype === CANVAS) return /^\s*<(!doctype|html)/i.test(Buffer.from(body).toString())
  return body.length !== file.size
}

export const downloadFile = defineTool({
  name: 'slack_download_file',
  description:
    'Read the content of a file shared in Slack: text as text, a picture as an image, anything else as base64. A long file comes in pages.',
  integration: 'slack',
  effect: 'read',
  keywords: ['open attachment', 'fetch', 'save', 'view screenshot', 'snippet', 'canvas', 'pdf'],
  inputSchema: FileRef.extend(textPageArgs),
  async handler(ctx, args) {
    const file = await fileInfo(ctx, args.file)
    const reply = await api(ctx).bytes(addressOf(file), { maxBytes: MAX_FILE_BYTES })
    if (isSignInPage(file, reply)) {
      const message = `Slack sent its sign-in page in place of file ${file.id}. The token needs the scope files:read, and the user needs access to the file.`
      throw new ToolError('UPSTREAM_ERROR', message)
    }
    return { ...toFile(file), ...fileContent(reply.body, file.mimetype ?? '', args) }
  },
})
