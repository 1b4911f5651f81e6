import { isUtf8 } from 'node:buffer'
import {
  image,
  isImageType,
  MAX_IMAGE_BYTES,
  type PageRequest,
  type Reply,
  ToolError,
} from '@workbench/plugin-sdk'
import { textWindow } from './text.ts'

export interface Attachment {
  name: string
  mimeType: string
  size: number
  download(maxBytes: number): Promise<Reply<Uint8Array>>
}

const MAX_BYTES = 5_000_000
const USE_RAW = 'Download it through curl_session.'

/** An attachment as a model can take it: a picture, or a window on its text. */
export async function attachmentContent(
  { name, mimeType, size, download }: Attachment,
  page: PageRequest,
) {
  const isPicture = isImageType(mimeType)
  const limit = isPicture ? MAX_IMAGE_BYTES : MAX_BYTES
  if (size > limit) {
    const message = `${name} has ${size} bytes, over the limit of ${limit}. ${USE_RAW}`
    throw new ToolError('TOOL_FAILED', message)
  }
  const { body } = await download(limit)
  const about = { name, mimeType, size }
  if (isPicture) return { ...about, image: image(body, mimeType) }
  if (isUtf8(body)) return { ...about, ...textWindow(new TextDecoder().decode(body), page) }
  const message = `${name} (${mimeType}) is neither a picture nor UTF-8 text. ${USE_RAW}`
  throw new ToolError('TOOL_FAILED', message)
}
