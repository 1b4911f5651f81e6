export interface ImageResult {
  type: 'image'
  /** Base64. */
  data: string
  mimeType: string
}

/** Returned as a result, or as a top-level field of one, it reaches the agent as an image. */
export function image(bytes: Uint8Array, mimeType: string): ImageResult {
  return { type: 'image', data: Buffer.from(bytes).toString('base64'), mimeType }
}

/** Models take about 5 MB of base64. */
export const MAX_IMAGE_BYTES = 3_750_000

/** Whether models can look at an image of this type. */
export const isImageType = (mimeType: string): boolean =>
  /^image\/(png|jpeg|gif|webp)$/.test(mimeType)
