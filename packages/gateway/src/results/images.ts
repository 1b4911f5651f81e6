import { isRecord } from '@workbench/common/json'

export interface Image {
  type: 'image'
  data: string
  mimeType: string
}

const BASE64 = /^[A-Za-z\d+/]*={0,2}$/

const isImage = (value: unknown): value is Image =>
  isRecord(value) &&
  value.type === 'image' &&
  typeof value.mimeType === 'string' &&
  typeof value.data === 'string' &&
  // One malformed image would make a client reject the whole reply.
  value.data.length % 4 === 0 &&
  BASE64.test(value.data)

/**
 * Moves images from a result to `images`, leaving their number behind. An image is the result,
 * one of its fields, or an item of a list in either place.
 */
export function liftImages(result: unknown, images: Image[]): unknown {
  function lift(value: unknown): unknown {
    if (!isImage(value)) return value
    const { data, ...rest } = value
    return { ...rest, attached: images.push({ type: 'image', data, mimeType: value.mimeType }) }
  }
  const liftEach = (value: unknown) => (Array.isArray(value) ? value.map(lift) : lift(value))

  if (!isRecord(result) || isImage(result)) return liftEach(result)
  return Object.fromEntries(Object.entries(result).map(([key, value]) => [key, liftEach(value)]))
}
