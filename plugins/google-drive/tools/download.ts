import { DRIVE_TYPES, driveApi, fileOutline } from '@workbench/google-kit'
import {
  defineTool,
  fileContent,
  path,
  type ToolContext,
  ToolError,
  textPageArgs,
} from '@workbench/plugin-sdk'
import { z } from 'zod'
import { type FileDetails, FileRef, loadFile } from './api.ts'

const MAX_BYTES = 10_000_000

const Format = z.enum(['md', 'txt', 'html', 'csv', 'pdf', 'docx', 'xlsx', 'pptx', 'png', 'svg'])
type Format = z.infer<typeof Format>

/** What each of Google's own types exports as. The first is the default. */
const EXPORTS: Record<string, Format[]> = {
  [DRIVE_TYPES.document]: ['md', 'txt', 'html', 'pdf', 'docx'],
  [DRIVE_TYPES.spreadsheet]: ['csv', 'pdf', 'xlsx'],
  [DRIVE_TYPES.presentation]: ['txt', 'pdf', 'pptx'],
  'application/vnd.google-apps.drawing': ['png', 'svg', 'pdf'],
}

async function exportFile(ctx: ToolContext, file: FileDetails, wanted?: Format) {
  const formats = EXPORTS[file.mimeType] ?? []
  const format = wanted ?? formats[0]
  if (file.mimeType === DRIVE_TYPES.folder) {
    throw new ToolError('INVALID_ARGS', `${file.name} is a folder. Use google_drive_list.`)
  }
  if (!format || !formats.includes(format)) {
    const choice = formats.length > 0 ? `exports only as ${formats.join(', ')}` : 'has no export'
    throw new ToolError('INVALID_ARGS', `${file.name} (${file.mimeType}) ${choice}.`)
  }
  const { default: mime } = await import('mime')
  const query = { mimeType: mime.getType(format) }
  const { body } = await driveApi(ctx).bytes(path`/files/${file.id}/export`, { query })
  const note =
    format === 'csv' ? 'Only the first sheet. google_sheets_read reads the others.' : undefined
  return { body, contentType: query.mimeType ?? '', note }
}

async function fetchFile(ctx: ToolContext, file: FileDetails, format?: Format) {
  if (format && !file.name.toLowerCase().endsWith(`.${format}`)) {
    const problem = `Drive converts only Docs, Sheets, Slides and Drawings, and ${file.name} is none.`
    throw new ToolError('INVALID_ARGS', `${problem} Leave format out.`)
  }
  if (Number(file.size) > MAX_BYTES) {
    const problem = `${file.name} has ${file.size} bytes, over the limit of ${MAX_BYTES}.`
    const advice = `Use curl_session to get /files/${file.id}?alt=media.`
    throw new ToolError('TOOL_FAILED', `${problem} ${advice}`)
  }
  const options = { query: { alt: 'media', supportsAllDrives: true }, maxBytes: MAX_BYTES }
  const { body } = await driveApi(ctx).bytes(path`/files/${file.id}`, options)
  return { body, contentType: file.mimeType, note: undefined }
}

export const download = defineTool({
  name: 'google_drive_download',
  description:
    'Read the content of a Google Drive file of up to 10 MB: text as text, a picture as an image, anything else as base64, in pages. Exports Docs, Sheets and Slides. To save a file to disk, curl_session is better.',
  integration: 'google-drive',
  effect: 'read',
  keywords: ['open file', 'get contents', 'fetch', 'export as pdf', 'convert to word', 'view'],
  inputSchema: FileRef.extend({
    format: Format.optional().describe(
      'For an export. By default: Docs md, Sheets csv, Slides txt.',
    ),
    ...textPageArgs,
  }),
  async handler(ctx, args) {
    const named = await loadFile(ctx, args.fileId)
    const file = named.shortcutDetails ? await loadFile(ctx, named.shortcutDetails.targetId) : named
    const obtain = file.mimeType.startsWith('application/vnd.google-apps.') ? exportFile : fetchFile
    const { body, contentType, note } = await obtain(ctx, file, args.format)
    return { ...fileOutline(file), contentType, note, ...fileContent(body, contentType, args) }
  },
})
