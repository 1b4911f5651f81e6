import { TextDecoder } from 'node:util'
import { isRecord, parseJson, readAtMost, tryParseJson } from '@workbench/common'
import {
  type Chunks,
  defineApi,
  fileNameOf,
  isImageType,
  pageOfFile,
  type Reply,
  saveFile,
  type ToolContext,
  ToolError,
  wantsFile,
} from '@workbench/plugin-sdk'
import { essenceOf, isJsonType, isTextType } from './media-types.ts'
import type { HttpOperation } from './operation.ts'
import type { Request } from './request.ts'

const MAX_JSON_BYTES = 25_000_000
const WHOLE = { limit: Number.POSITIVE_INFINITY }
const decoder = new TextDecoder()

/** What a successful response holds. `other` is a file, an image or, for an empty one, its status. */
export type Content = { json: unknown } | { text: string } | { other: object }

/** Prepares an operation, and gives the function that sends its request and reads the response. */
export function sender(title: string, name: string, { method, responses }: HttpOperation) {
  const api = defineApi({ name: title, baseUrl: '', isRateLimited })
  const expectsJson = responses.length > 0 && responses.every((it) => isJsonType(it.mediaType))
  const givesFile = responses.length > 0 && responses.every((it) => it.schema?.format === 'binary')
  const failure = (message: string, status: number) =>
    new ToolError('UPSTREAM_ERROR', `${title} ${message}`, { details: { status } })
  const tooLarge = () => {
    const message = `The answer from ${title} is over the limit of ${MAX_JSON_BYTES} bytes. Ask for less.`
    return new ToolError('TOOL_FAILED', message, { details: { maxBytes: MAX_JSON_BYTES } })
  }

  function fromJson(json: unknown, status: number): Content {
    // Slack and its kin report a failure with status 200. A health check's `ok: false` has no `error`.
    if (isRecord(json) && json.ok === false && typeof json.error === 'string') {
      throw failure(
        `reported an error: ${json.error.slice(0, 600).replace(/(?<=.{500}) .*/s, '…')}`,
        status,
      )
    }
    return { json }
  }

  async function read(ctx: ToolContext, request: Request, reply: Reply<Chunks>): Promise<Content> {
    const { status, headers, body } = reply
    if (!(Symbol.asyncIterator in body)) return { other: emptyResult(reply, method) }
    const contentType = headers.get('content-type') ?? ''
    const type = essenceOf(contentType)
    const disposition = headers.get('content-disposition') ?? ''
    // Google names a file for every JSON reply, so a name does not count where JSON is expected.
    const isNamed = /^attachment|filename/i.test(disposition) && !(expectsJson && isJsonType(type))
    const isStored = request.isDownload || givesFile || isNamed

    if (isJsonType(type) && !isStored) {
      const text = decoder.decode(await readAtMost(body, MAX_JSON_BYTES, tooLarge))
      if (text.trim() === '') return { other: emptyResult(reply, method) }
      let json: unknown
      try {
        json = parseJson(text)
      } catch {
        // A write was made whatever its answer, and an error would invite a second try.
        if (method !== 'GET' || !/^\s*[[{]/.test(text)) return { text }
        throw failure(`answered ${status} without valid JSON (${type}).`, status)
      }
      return fromJson(json, status)
    }

    const file = { name: fileNameOf(disposition, request.url) ?? name, type: contentType }
    const mayShow = !type || isTextType(type) || isJsonType(type) || isImageType(type)
    const isEmpty = headers.get('content-length') === '0' && !isStored
    if (!mayShow && !isEmpty) {
      const known = type === 'application/octet-stream' ? undefined : contentType
      return { other: await saveFile(ctx, { name: file.name, type: known, body }) }
    }
    const from = wantsFile(ctx) ? undefined : decoderFor(contentType)
    const shown = from
      ? await pageOfFile({ name: file.name, type }, WHOLE, () => inUtf8(body, from), ctx)
      : await pageOfFile(file, WHOLE, () => body, ctx)
    if (!('content' in shown)) return { other: shown }
    const text = shown.content
    if (isStored) return { text }
    if (text === '') return { other: emptyResult(reply, method) }
    const json = (expectsJson || !type) && /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined
    if (json !== undefined) return fromJson(json, status)
    if (expectsJson && method === 'GET' && type === 'text/html' && /^\s*<!doctype/i.test(text)) {
      throw failure('answered with a web page, not JSON. Check its base URL and sign-in.', status)
    }
    return { text }
  }

  return async (ctx: ToolContext, request: Request) => {
    const { url, headers, body } = request
    const reply = await api(ctx).stream(url, { method, headers, body })
    return { headers: reply.headers, content: await read(ctx, request, reply) }
  }
}

/** GitHub and Google refuse with 403 when a quota is spent. */
function isRateLimited({ status, headers, body }: Reply<Record<string, unknown>>): boolean {
  if (status !== 403) return false
  const remaining = headers.get('x-ratelimit-remaining') ?? headers.get('ratelimit-remaining')
  if (remaining === '0' || headers.has('retry-after')) return true
  return /rate ?limit/i.test(JSON.stringify([body.message, body.error]).slice(0, 2000))
}

/** The headers of an empty response that say something of the resource. */
const TELLING = ['location', 'etag', 'last-modified']
const TELLING_FOR_HEAD = [...TELLING, 'content-type', 'content-length']

function emptyResult({ status, headers }: Reply<unknown>, method: string) {
  const result: Record<string, unknown> = { status }
  for (const name of method === 'HEAD' ? TELLING_FOR_HEAD : TELLING) {
    if (headers.has(name)) result[name] = headers.get(name)
  }
  return result
}

/** For a charset other than UTF-8. Text in one that is unknown is read as UTF-8, or else saved. */
function decoderFor(contentType: string): TextDecoder | undefined {
  const charset = /charset="?(?!utf-?8)([\w-]+)/i.exec(contentType)?.[1]
  try {
    return charset ? new TextDecoder(charset) : undefined
  } catch {
    return undefined
  }
}

async function* inUtf8(chunks: AsyncIterable<Uint8Array>, from: TextDecoder) {
  for await (const chunk of chunks) yield Buffer.from(from.decode(chunk, { stream: true }))
  yield Buffer.from(from.decode())
}
