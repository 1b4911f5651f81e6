import { tryParseJson } from '@workbench/common'

/** Header names are in lower case. A body that is not UTF-8 is in base64. */
export interface Message {
  headers: Record<string, string>
  body: string
  encoding?: 'base64'
}

/** One request and its scripted reply, as `testPlugin` records them. */
export interface Exchange extends Message {
  plugin: string
  tool: string
  method: string
  url: string
  reply: Message & { status: number }
}

export const succeeded = ({ reply }: Exchange) => reply.status >= 200 && reply.status < 300

/** The content type without its parameters. */
export function mediaTypeOf({ headers }: Message): string {
  return (headers['content-type'] ?? '').replace(/\s*;.*/, '').toLowerCase()
}

/** `undefined` when the body is not JSON. */
export const jsonOf = ({ body }: Message): unknown => tryParseJson(body)

/** The request's path after `baseUrl`, still encoded, or `undefined` when it goes elsewhere. */
export function pathUnder(baseUrl: string | RegExp, { url }: Exchange): string | undefined {
  const { origin, pathname } = new URL(url)
  const address = origin + pathname
  const base = typeof baseUrl === 'string' ? baseUrl : baseUrl.exec(address)?.[0]
  if (base === undefined || !`${address}/`.startsWith(`${base}/`)) return undefined
  return address.slice(base.length)
}
