import { CodedError, isRecord } from '@workbench/common'
import type { Exchange, Header, Recording } from '../recording.ts'

const MAX_BODY = 8 * 2 ** 20
const TEXT_TYPE = /^text\/|json|xml|x-www-form-urlencoded|graphql/
const ASSET_TYPE = /^(image|font|audio|video)\/|css|script|wasm/

const fieldsOf = (value: unknown) => (isRecord(value) ? value : {})
const recordsOf = (value: unknown) => (Array.isArray(value) ? value.filter(isRecord) : [])
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined)
const refusal = (message: string) => new CodedError('INVALID_REQUEST', message)
const HOW = 'In the browser’s developer tools, open Network, do the job, and export a HAR file.'

function parse(content: Uint8Array): unknown {
  const text = new TextDecoder().decode(content)
  if (text.trim() === '') throw refusal(`The file is empty. ${HOW}`)
  if (text.startsWith('PK'))
    throw refusal('This is a ZIP archive. Unpack it, and give the HAR file.')
  if (/^\ufffd{2}.?\0/.test(text)) throw refusal('The file is in UTF-16. Save it as UTF-8.')
  try {
    return JSON.parse(text)
  } catch (error) {
    if (!/^\s*\{\s*"log"/.test(text)) throw refusal(`This is not a HAR file, which is JSON. ${HOW}`)
    // The parser's own message quotes the text, which may hold a cookie.
    const at = Number(/position (\d+)/.exec(String(error))?.[1])
    const isCut = at >= text.trimEnd().length || String(error).includes('Unexpected end')
    const where = at ? ` at line ${text.slice(0, at).split('\n').length}` : ''
    throw refusal(
      `The HAR file is ${isCut ? 'cut off' : `not valid JSON${where}`}. Export it again.`,
    )
  }
}

/** Chrome lists HTTP/2's pseudo-headers, and Firefox puts all of Set-Cookie in one value. */
function headersOf(message: Record<string, unknown>, cookieHeader: string): Header[] {
  const headers = recordsOf(message.headers).flatMap(({ name, value }) =>
    String(value ?? '')
      .split('\n')
      .map((line): Header => [String(name).toLowerCase(), line]),
  )
  // Safari may list cookies that it leaves out of the headers.
  const listed = headers.some(([name]) => name === cookieHeader) ? [] : recordsOf(message.cookies)
  const cookies = listed.map((it): Header => [cookieHeader, `${it.name}=${it.value}`])
  return [...headers.filter(([name]) => !name.startsWith(':')), ...cookies]
}

const headerIn = (headers: Header[], name: string) => headers.find(([it]) => it === name)?.[1]

function withHeader(headers: Header[], name: string, value: unknown): Header[] {
  return textOf(value) && !headerIn(headers, name) ? [...headers, [name, String(value)]] : headers
}

function contentOf({ text, encoding }: Record<string, unknown>): string | undefined {
  if (typeof text !== 'string') return undefined
  return encoding === 'base64' ? Buffer.from(text, 'base64').toString() : text
}

function bodyOf(postData: Record<string, unknown>, type: string): string | undefined {
  const text = contentOf(postData)
  const params = recordsOf(postData.params)
  if (text || params.length === 0) return text || undefined
  const boundary = /boundary="?([^";]+)/.exec(type)?.[1]
  if (boundary) {
    const parts = params.map(({ name, value = '', fileName }) => {
      const file = fileName === undefined ? '' : `; filename="${fileName}"`
      return `--${boundary}\r\nContent-Disposition: form-data; name="${name}"${file}\r\n\r\n${value}\r\n`
    })
    return `${parts.join('')}--${boundary}--\r\n`
  }
  // Chrome leaves each as it was sent, and the others decode it.
  const pairs = params.map(({ name, value = '' }): Header => [String(name), String(value)])
  const isEncoded = pairs.flat().every((it) => /^([\w.*+~-]|%[\dA-F]{2})*$/.test(it))
  return isEncoded ? pairs.map((it) => it.join('=')).join('&') : String(new URLSearchParams(pairs))
}

/** Firefox and older browsers name no kind, so it is told from the headers. */
function senderOf(kind: unknown, headers: Header[], method: string, replyType: string) {
  const named = textOf(kind)?.toLowerCase() ?? headerIn(headers, 'sec-fetch-dest')
  if (named && /^(document|i?frame)$/.test(named)) return 'document'
  if (named) return /^(xhr|fetch|empty|other)$/.test(named) ? 'script' : undefined
  if (method === 'GET' && ASSET_TYPE.test(replyType)) return undefined
  return headerIn(headers, 'accept')?.startsWith('text/html,') ? 'document' : 'script'
}

function exchangeOf(entry: Record<string, unknown>): Exchange | [] {
  const [request, response] = [fieldsOf(entry.request), fieldsOf(entry.response)]
  const [postData, content] = [fieldsOf(request.postData), fieldsOf(response.content)]
  const url = textOf(request.url) ?? ''
  const method = textOf(request.method)?.toUpperCase() ?? 'GET'
  const headers = withHeader(headersOf(request, 'cookie'), 'content-type', postData.mimeType)
  let replied = withHeader(headersOf(response, 'set-cookie'), 'content-type', content.mimeType)
  replied = withHeader(replied, 'location', response.redirectURL)
  const replyType = headerIn(replied, 'content-type') ?? ''
  const by = senderOf(entry._resourceType, headers, method, replyType)
  if (!by || !/^https?:/.test(url)) return []
  const status = Number(response.status)
  const text = TEXT_TYPE.test(replyType) ? contentOf(content) : undefined
  const body = text && text.length <= MAX_BODY ? text : undefined
  return {
    at: Date.parse(String(entry.startedDateTime)) || 0,
    by,
    method,
    url,
    pageUrl: headerIn(headers, 'referer'),
    headers,
    body: bodyOf(postData, headerIn(headers, 'content-type') ?? ''),
    reply: status > 0 ? { status, headers: replied, body } : undefined,
  }
}

/** Reads a HAR file of Chrome, Firefox, Safari or Playwright. It throws INVALID_REQUEST for any other. */
export function readHar(content: Uint8Array): Recording {
  const { entries } = fieldsOf(fieldsOf(parse(content)).log)
  if (!Array.isArray(entries)) throw refusal(`This JSON has no “log.entries”, as a HAR has. ${HOW}`)
  const exchanges = recordsOf(entries).flatMap(exchangeOf)
  if (exchanges.length === 0) throw refusal(`The HAR file has no request of a page. ${HOW}`)
  return { exchanges: exchanges.sort((a, b) => a.at - b.at) }
}
