import { isUtf8 } from 'node:buffer'
import { posix } from 'node:path'
import { unescape as percentDecode } from 'node:querystring'
import { readAtMost } from '@workbench/common'
import type { ToolContext } from '../tool.ts'
import { BINARY_TYPE, type Chunks, type SavedFile, saveFile, wantsFile } from './files.ts'
import { type ImageResult, image, isImageType, MAX_IMAGE_BYTES } from './image.ts'
import { pageFromStart } from './long-text.ts'
import type { PageRequest } from './paging.ts'
import { ToolError } from './tool-error.ts'

/** Each page costs a whole download, in memory, so a longer text is saved as a file. */
export const MAX_PAGED_BYTES = 10_000_000

/** A repository's file by its `path`, or any other by its `name` and its media type. */
export type Download = { size?: number } & ({ path: string } | { name: string; type?: string })

export interface FilePage {
  size: number
  encoding: 'utf8' | 'base64'
  content: string
  nextCursor?: string
}

type Downloaded = FilePage | { size: number; image: ImageResult } | SavedFile

type Load = () => Uint8Array | Chunks | Promise<Uint8Array | Chunks>

function pageOf(bytes: Uint8Array, page: PageRequest, keepsBom = false) {
  const encoding: FilePage['encoding'] = isUtf8(bytes) ? 'utf8' : 'base64'
  const whole =
    encoding === 'utf8'
      ? new TextDecoder('utf-8', { ignoreBOM: keepsBom }).decode(bytes)
      : Buffer.from(bytes).toString(encoding)
  const { text: content, nextCursor } = pageFromStart(whole, page)
  return { encoding, content, nextCursor }
}

const isViewable = (type: string, size: number) => isImageType(type) && size <= MAX_IMAGE_BYTES

/** Bytes as a model can take them: an image, or else a page of their text or of their base64. */
export function fileContent(bytes: Uint8Array, mimeType: string, page: PageRequest) {
  return isViewable(mimeType, bytes.length)
    ? { image: image(bytes, mimeType) }
    : pageOf(bytes, page)
}

/**
 * A download as a page of text, as an image, or else as a file, which is streamed. It is always a
 * file if the agent asked for one. With no `ctx` to save it in, binary content is paged as base64.
 */
export function pageOfFile(
  file: { path: string; size: number },
  page: PageRequest,
  load: Load,
): Promise<FilePage>
export function pageOfFile(
  file: Download,
  page: PageRequest,
  load: Load,
  ctx: ToolContext,
): Promise<Downloaded>
export async function pageOfFile(
  file: Download,
  page: PageRequest,
  load: Load,
  ctx?: ToolContext,
): Promise<Downloaded> {
  // A repository's file may be committed again, so its text keeps any byte order mark.
  const keepsBom = 'path' in file
  const { name, type = '' } = 'path' in file ? { name: posix.basename(file.path) } : file
  const isLarge = (file.size ?? 0) > MAX_PAGED_BYTES
  if (!ctx) {
    if (isLarge) throw tooLarge(name)
    const bytes = await readAtMost(chunksOf(await load()), MAX_PAGED_BYTES, () => tooLarge(name))
    return { size: bytes.length, ...pageOf(bytes, page, keepsBom) }
  }

  const chunks = chunksOf(await load())
  const { start, isWhole } =
    isLarge || wantsFile(ctx) ? { start: [], isWhole: false } : await readStart(chunks, type)
  if (isWhole) {
    const bytes = Buffer.concat(start)
    const size = bytes.length
    if (isViewable(type, size)) return { size, image: image(bytes, type) }
    if (isText(bytes)) return { size, ...pageOf(bytes, page, keepsBom) }
  }
  const knownType = type && type !== BINARY_TYPE ? type : undefined
  return saveFile(ctx, { name, type: knownType, body: resumed(start, chunks) })
}

/** A PDF can be all ASCII, and is still no text to read. */
const isText = (bytes: Buffer) =>
  isUtf8(bytes) && !bytes.includes(0) && bytes.toString('latin1', 0, 5) !== '%PDF-'

async function* chunksOf(loaded: Uint8Array | Chunks) {
  if (loaded instanceof Uint8Array) yield loaded
  else yield* loaded
}

/** Reads until the content ends, or until it can no longer be shown to a model. */
async function readStart(chunks: AsyncIterator<Uint8Array>, type: string) {
  const start: Uint8Array[] = []
  let size = 0
  for (let next = await chunks.next(); !next.done; next = await chunks.next()) {
    start.push(next.value)
    size += next.value.length
    const mayBeText = size <= MAX_PAGED_BYTES && !next.value.includes(0)
    if (!mayBeText && !isViewable(type, size)) return { start, isWhole: false }
  }
  return { start, isWhole: true }
}

async function* resumed(start: Uint8Array[], rest: AsyncGenerator<Uint8Array>) {
  try {
    yield* start.splice(0)
    yield* rest
  } finally {
    await rest.return(undefined)
  }
}

const tooLarge = (name: string) =>
  new ToolError(
    'TOOL_FAILED',
    `${name} is over the limit of ${MAX_PAGED_BYTES} bytes. Clone the repository to read it.`,
  )

/** The name that a `Content-Disposition` header gives a download, or else its URL does. */
export function fileNameOf(disposition: string, url: URL): string | undefined {
  const encoded = /filename\*=utf-8'[^']*'([^;]+)/i.exec(disposition)?.[1]
  const [, quoted, bare] = /filename=(?:"([^"]+)"|([^;"]+))/i.exec(disposition) ?? []
  const last = url.pathname.slice(url.pathname.lastIndexOf('/') + 1)
  if (encoded) return percentDecode(encoded)
  return quoted ?? bare ?? (last.includes('.') ? percentDecode(last) : undefined)
}
