import { isUtf8 } from 'node:buffer'
import { image, isImageType, MAX_IMAGE_BYTES } from './image.ts'
import { pageFromStart } from './long-text.ts'
import type { PageRequest } from './paging.ts'

/** A file as a model can take it: an image, or else a page of its text or of its base64. */
export function fileContent(bytes: Uint8Array, mimeType: string, page: PageRequest) {
  if (isImageType(mimeType) && bytes.length <= MAX_IMAGE_BYTES) {
    return { image: image(bytes, mimeType) }
  }
  const encoding = isUtf8(bytes) ? 'utf8' : 'base64'
  const whole =
    encoding === 'utf8' ? new TextDecoder().decode(bytes) : Buffer.from(bytes).toString(encoding)
  const { text: content, nextCursor } = pageFromStart(whole, page)
  return { encoding, content, nextCursor }
}
