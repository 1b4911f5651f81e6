import { unescape as decodePercents } from 'node:querystring'
import { CodedError, tryParseJson } from '@workbench/common'

interface Sent {
  headers: Record<string, string>
  query: string
  /** A Buffer, unless there is none or it is too large to be kept. */
  body: unknown
}

const OTHER_CHARSET = /charset\s*=\s*(?!"?utf-?8)/i

const decodeEscapes = (json: string) =>
  json.replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))

/**
 * Refuses a GraphQL request that holds one of `names` anywhere. GraphQL has no way to escape a
 * name, and an alias or a fragment still spells it out, so only the JSON or URL around it can hide
 * one. Searching the text also covers batches and repeated keys, however a server reads those.
 */
export function refuseNames({ headers, query, body }: Sent, names: string[]): void {
  if (names.length === 0) return
  const text = Buffer.isBuffer(body) ? body.toString() : ''
  const isPlain = !headers['content-encoding'] && !OTHER_CHARSET.test(headers['content-type'] ?? '')
  if (body !== undefined && !(isPlain && tryParseJson(text) !== undefined)) {
    throw new CodedError(
      'INVALID_REQUEST',
      'A GraphQL request is checked before it is relayed. Send it as plain JSON in UTF-8, of up to 1 MiB, with a Content-Length.',
    )
  }
  // curl labels JSON as a form unless it is told otherwise, and a server may read it as one.
  const decodings = [decodeEscapes(text), decodeEscapes(decodePercents(`${query} ${text}`))]
  const found = names.find((name) => decodings.some((decoding) => decoding.includes(name)))
  if (!found) return
  throw new CodedError(
    'NOT_ALLOWED',
    `A GraphQL request may not hold "${found}", which gives out a credential or lasting access.`,
  )
}
