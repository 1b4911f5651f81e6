import { type Exchange, type Message, mediaTypeOf } from '../exchange.ts'

type CheckMetadata = (metadata: Message) => string[]

/** Checks a request to a method's upload path. `accept` lists media types, such as `message/*`. */
export function checkUpload(exchange: Exchange, accept: string[], checkMetadata: CheckMetadata) {
  function checkMedia(media: Message): string[] {
    const type = mediaTypeOf(media)
    const names = [type, type.replace(/\/.*/, '/*'), '*/*']
    const isAccepted = type !== '' && names.some((name) => accept.includes(name))
    return isAccepted ? [] : [`media of type ${type || 'none'} is not accepted`]
  }

  const uploadType = new URL(exchange.url).searchParams.get('uploadType')
  if (uploadType === 'media') return checkMedia(exchange)
  if (uploadType === 'resumable') return checkMetadata(exchange)
  if (uploadType !== 'multipart') return ['query.uploadType must be media, multipart or resumable']

  const [metadata, media, ...others] = partsOf(exchange)
  if (!metadata || !media || others.length > 0) {
    return ['body must be multipart/related, with the metadata and then the media']
  }
  return [...checkMetadata(metadata), ...checkMedia(media)]
}

function partsOf(message: Message): Message[] {
  const boundary = /boundary="?([^";]+)/.exec(message.headers['content-type'] ?? '')?.[1]
  if (!boundary || mediaTypeOf(message) !== 'multipart/related') return []
  const text = Buffer.from(message.body, message.encoding).toString()
  const [, ...parts] = `\r\n${text}`.split(`\r\n--${boundary}`)
  if (!parts.pop()?.startsWith('--')) return []
  return parts.map((part) => {
    const [head = '', ...body] = part.split('\r\n\r\n')
    const type = /^content-type:\s*(.*)$/im.exec(head)?.[1] ?? ''
    return { headers: { 'content-type': type }, body: body.join('\r\n\r\n') }
  })
}
