import { readAtMost, tryParseJson } from '@workbench/common'
import {
  excerpt,
  fileNameOf,
  type PageRequest,
  pageOfFile,
  type ToolContext,
  ToolError,
  throwIfFailed,
  wantsFile,
} from '@workbench/plugin-sdk'
import { decode, type Html, readPage } from './page.ts'
import { type Arrival, MAX_PAGE_BYTES } from './request.ts'
import type { Site } from './site.ts'

/** What a response holds. `other` is a page of text, an image, a saved file, or nothing. */
export type Content = { json: unknown } | { html: Html } | { other: object }

const MAX_REASON = 400

function typeOf({ headers }: Response) {
  const header = headers.get('content-type') ?? ''
  const type = header.split(';')[0]?.trim().toLowerCase() ?? ''
  return {
    type,
    charset: /charset\s*=\s*["']?([\w:.-]+)/i.exec(header)?.[1],
    isJson: /[/+]json$/.test(type),
    isHtml: type === 'text/html' || type === 'application/xhtml+xml',
  }
}

async function readText(site: Site, { response }: Arrival) {
  const bytes = await readAtMost(response.body, MAX_PAGE_BYTES, () => {
    const message = `The answer from ${site.title} is over the limit of ${MAX_PAGE_BYTES} bytes. Ask for less.`
    return new ToolError('TOOL_FAILED', message, { details: { maxBytes: MAX_PAGE_BYTES } })
  })
  const { charset, isJson } = typeOf(response)
  return decode(bytes, charset ?? (isJson ? 'utf-8' : undefined))
}

/** Older sites send JSON as `text/html`. */
const jsonIn = (text: string, isJson: boolean) =>
  isJson || /^\s*[[{]/.test(text) ? tryParseJson(text) : undefined

/** Throws for a 4xx or 5xx, with what its page or its JSON says. */
async function checkStatus(site: Site, arrival: Arrival): Promise<void> {
  const { url, response } = arrival
  if (response.status < 400) return
  const { type, isHtml, isJson } = typeOf(response)
  const read = await readText(site, arrival)
  let reason = jsonIn(read.text, isJson)
  if (reason === undefined && (isHtml || /^\s*</.test(read.text))) {
    const page = await readPage(site, { url, ...read }, 200_000)
    const notices = page.notices().join(' ')
    const words = (notices || page.content())
      .slice(0, 10 * MAX_REASON)
      .replace(/\]\([^)]*\)|!?\[|\{[^{}]*\}|#+ |\*\*|```/g, '')
    const title = page.title && !words.includes(page.title) ? `${page.title}: ` : ''
    reason = excerpt(title + words, MAX_REASON)
  }
  reason ??= !type || type.startsWith('text/') || isJson ? read.text.slice(0, 10_000) : undefined
  throwIfFailed({ name: site.title }, response, reason)
}

export async function readContent(
  ctx: ToolContext,
  site: Site,
  arrival: Arrival,
  page: PageRequest,
): Promise<Content> {
  const { url, response, stopped } = arrival
  const { status, headers, body } = response
  await checkStatus(site, arrival)
  if (stopped || !body) return { other: { status, ...stopped } }

  const { type, charset, isHtml, isJson } = typeOf(response)
  const disposition = headers.get('content-disposition') ?? ''
  const file = { name: fileNameOf(disposition, url) ?? site.name, type }
  const isDownload = /^attachment/i.test(disposition)
  const isParsed = (isHtml || isJson) && !isDownload
  const isRecoded = type.startsWith('text/') && charset && !/^utf-?8$/i.test(charset)
  if (!isParsed && (!isRecoded || wantsFile(ctx))) {
    return { other: await pageOfFile(file, page, () => body, ctx) }
  }
  const read = await readText(site, arrival)
  if (read.text === '') return { other: { status } }
  const json = isParsed ? jsonIn(read.text, isJson) : undefined
  if (json !== undefined) return { json }
  if (isParsed && isHtml) return { html: { url, ...read } }
  return { other: await pageOfFile(file, page, () => Buffer.from(read.text), ctx) }
}
