// One call of a replayed request: its reads, the request itself, and one more try if those went stale.
import { isCodedError, readAtMost } from '@workbench/common'
import { type ToolContext, ToolError } from '@workbench/plugin-sdk'
import type { OpenOptions } from '../api.ts'
import type { Parameter } from '../http/operation.ts'
import { pathWriter } from '../http/path.ts'
import { joinPairs, type Pair, percentEncode, refusal, textOf } from '../http/styles.ts'
import { writeBody } from './body.ts'
import type { ReplayOperation, ReplayTarget } from './format.ts'
import { Failure, outcomeOf, saidIn } from './outcome.ts'
import { type SiteReply, siteReply } from './reply.ts'
import { type Evaluate, evaluator, make } from './values.ts'

const MAX_BYTES = 25_000_000
const MAX_REDIRECTS = 5
const decoder = new TextDecoder()

export function replayCaller(options: OpenOptions, { method, path, replay }: ReplayOperation) {
  const { title, siblings, origins = [] } = options
  const { reads, request } = replay
  const isRead = method === 'GET' && replay.expect.reply !== 'redirect'
  const writerOf = (method: string, path: string, rivals?: typeof siblings) => {
    const parameters = [...replay.arguments, ...replay.made]
      .filter(({ name }) => path.includes(`{${name}}`))
      .map(({ name, ...it }): Parameter => {
        const multiSegment = 'type' in it && it.type === 'path'
        const usual = { required: true, schema: {}, style: 'simple', explode: false } as const
        return { name, argument: name, in: 'path', multiSegment, ...usual }
      })
    return pathWriter({ method, path }, parameters, rivals)
  }
  const writePath = writerOf(method, path, siblings)
  const readPaths = reads.map((it) => writerOf('GET', it.path))

  function baseOf({ origin }: ReplayTarget, baseUrl: string): string {
    if (!origin || origins.includes(origin)) return origin ?? baseUrl.replace(/\/$/, '')
    throw new ToolError('TOOL_FAILED', `${origin} is not one of the addresses of ${title}.`)
  }

  async function fill(target: ReplayTarget, address: string, evaluate: Evaluate) {
    const query: Pair[] = []
    for (const [name, it] of target.query)
      query.push([name, percentEncode(textOf(await evaluate(it)))])
    const headers: Record<string, string> = {}
    for (const [name, it] of target.headers) {
      const text = textOf(await evaluate(it))
      if (/[^\t\x20-\x7e]/.test(text))
        throw refusal('', `The header ${name} takes one line of ASCII`)
      headers[name.toLowerCase()] = text
    }
    return { url: new URL(query.length > 0 ? `${address}?${joinPairs(query)}` : address), headers }
  }

  async function send(ctx: ToolContext, url: URL, init: RequestInit): Promise<SiteReply> {
    const { status, headers, body } = await ctx.http(url, { ...init, redirect: 'manual' })
    const bytes = await readAtMost(body, MAX_BYTES, () => {
      const message = `The answer from ${title} is over the limit of ${MAX_BYTES} bytes.`
      return new ToolError('TOOL_FAILED', message, { details: { maxBytes: MAX_BYTES } })
    })
    return siteReply(url, status, headers, decoder.decode(bytes))
  }

  /** Follows redirects that stay under the base URL. */
  async function get(ctx: ToolContext, base: string, url: URL, headers: Record<string, string>) {
    let reply = await send(ctx, url, { headers })
    for (let n = 0; n < MAX_REDIRECTS && reply.location?.href.startsWith(`${base}/`); n++) {
      reply = await send(ctx, reply.location, { headers })
    }
    return reply
  }

  return async (ctx: ToolContext, given: unknown, baseUrl: string) => {
    const args: Record<string, unknown> = Object(given)
    const named = new Map<string, unknown>([
      ...replay.arguments.map((it) => [it.name, it.fixed ? it.example : args[it.name]] as const),
      ...replay.made.map((it) => [it.name, make(it)] as const),
    ])
    const values = Object.fromEntries(named)
    const base = baseOf(request, baseUrl)
    const address = base + writePath(values)

    async function prepare() {
      const replies: SiteReply[] = []
      const evaluate = evaluator(named, replies)
      for (const [at, read] of reads.entries()) {
        const base = baseOf(read, baseUrl)
        const { url, headers } = await fill(read, base + readPaths[at]?.(values), evaluate)
        const reply = await get(ctx, base, url, headers)
        if (reply.status >= 300) {
          const what = `Nothing was changed, since ${title} answered ${reply.status} for ${url.pathname}`
          throw new Failure(what + (await saidIn(reply)), reply.status)
        }
        replies.push(reply)
      }
      const { url, headers } = await fill(request, address, evaluate)
      const call = { ctx, replay, url, evaluate, replies }
      const body = request.body && (await writeBody(request.body, call))
      const from = request.body && 'fields' in request.body ? request.body.from : undefined
      const formUrl = from && replies[from.read]?.url
      const text = JSON.stringify([url, headers, body?.text])
      if (method !== 'GET') {
        // Django and others refuse a write that does not say which page of theirs it comes from.
        const page = formUrl ?? new URL(baseUrl)
        Object.assign(headers, { origin: page.origin, referer: page.href })
      }
      if (body && (typeof body.content !== 'string' || !headers['content-type'])) {
        headers['content-type'] = body.type
      }
      return { url, headers, body: body?.content, formUrl, text }
    }

    async function submit({ url, headers, body, formUrl }: Awaited<ReturnType<typeof prepare>>) {
      const reply = isRead
        ? await get(ctx, base, url, headers)
        : await send(ctx, url, { method, headers, body } as RequestInit)
      return outcomeOf(title, replay, { request, reply, formUrl }, isRead)
    }

    const first = await prepare()
    try {
      return await submit(first)
    } catch (error) {
      // `ctx.http` may have logged in again after the reads, which leaves their tokens stale.
      const isUnsent = isCodedError(error) && error.details.mayRepeat === true
      const isRefused = error instanceof Failure && error.isRefusal && reads.length > 0
      if (!isUnsent && !isRefused) throw error
      const second = await prepare()
      if (!isUnsent && second.text === first.text) throw error
      return submit(second)
    }
  }
}
