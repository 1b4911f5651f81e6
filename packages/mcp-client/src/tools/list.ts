import { createHash } from 'node:crypto'
import { CodedError, stringifyJson } from '@workbench/common'
import { z } from 'zod'
import { endOfEvents } from '../events.ts'
import { NO_TIMEOUT_MS } from '../sessions/request.ts'
import type { Link } from '../upstream.ts'
import type { Page } from './jobs/read-page.ts'
import { runJob } from './jobs/run-job.ts'

const LIMITS = { tools: 2000, length: 4 * 2 ** 20, pages: 200 }
const MAX_REPLY_BYTES = 16 * 2 ** 20
/** All of a reply but its tools, which the SDK then parses on the event loop. */
const MAX_REST_LENGTH = 256 * 1024
/** A list that grows past this is a long one, and must wait for its turn to be read. */
const SHORT_LIST_BYTES = 32 * 1024
const TIMEOUT_MS = 30_000

const PageSchema = z.object({
  tools: z.array(z.unknown()),
  nextCursor: z.string().nullish(),
})

export interface FetchedList {
  /** The same for equal tools, however they were paged. */
  digest: string
  /** In parts, one `ListedTool` a line. */
  lines: Uint8Array[]
  /** Whether the server has more tools than fit the limits. */
  isCut: boolean
}

export interface ListOptions {
  userId: string
  /** Called once the list proves long. No more of it is read until this resolves. */
  waitForTurn(): Promise<void>
}

/**
 * Every page of a server's tools, up to the limits. Where the link reads bytes, the tools are taken
 * out of each reply before the SDK sees it: it would parse megabytes on the event loop, and refuse a page for one odd tool.
 */
export async function listTools(link: Link, options: ListOptions): Promise<FetchedList> {
  const hash = createHash('sha256')
  const lines: Uint8Array[] = []
  const done = (isCut: boolean) => ({ digest: hash.digest('base64url'), lines, isCut })
  if (!link.client.getServerCapabilities()?.tools) return done(false)

  const room = { tools: LIMITS.tools, length: LIMITS.length }
  const fetchPage = pageFetcher(link, options)
  let cursor: string | undefined
  for (let pages = 0; pages < LIMITS.pages; pages++) {
    const { page, nextCursor } = await fetchPage(cursor, room)
    hash.update(page.lines)
    lines.push(page.lines)
    room.tools -= page.count
    room.length -= page.length
    if (page.isCut) return done(true)
    if (!nextCursor || nextCursor === cursor) return done(false)
    cursor = nextCursor
  }
  return done(true)
}

function pageFetcher({ client, secrets, reading }: Link, options: ListOptions) {
  const { userId, waitForTurn } = options
  let listBytes = 0

  return async (cursor: string | undefined, room: { tools: number; length: number }) => {
    const readPage = await import('./jobs/read-page.ts')
    const stop = new AbortController()
    let page: Page | undefined
    let replyBytes = 0
    let passedOn = ''

    // Only the server's own time counts, so the deadline starts again after a wait for a turn.
    const expire = () => stop.abort(new CodedError('TIMEOUT', 'It did not list its tools in time.'))
    let deadline = setTimeout(expire, TIMEOUT_MS).unref()

    async function count(chunk: Uint8Array) {
      const wasShort = listBytes <= SHORT_LIST_BYTES
      listBytes += chunk.length
      replyBytes += chunk.length
      if (replyBytes > MAX_REPLY_BYTES) throw tooLarge()
      if (!wasShort || listBytes <= SHORT_LIST_BYTES) return
      clearTimeout(deadline)
      await waitForTurn()
      deadline = setTimeout(expire, TIMEOUT_MS).unref()
    }

    async function takeTools(chunks: Uint8Array[], isEventStream: boolean) {
      const bytes = Buffer.concat(chunks)
      const input = { bytes, isEventStream, secrets: secrets(), room }
      const read = await runJob(readPage, input, { userId, length: bytes.length })
      page ??= read.page
      passedOn += read.rest
      if (passedOn.length > MAX_REST_LENGTH) throw tooLarge()
      return Buffer.from(read.rest)
    }

    async function* withoutTools(body: AsyncIterable<Uint8Array>, isEventStream: boolean) {
      let held: Uint8Array[] = []
      let before = ''
      try {
        for await (const chunk of body) {
          await count(chunk)
          const text = isEventStream ? Buffer.from(chunk).toString('latin1') : ''
          const end = endOfEvents(text, before)
          before = (before + text.slice(-2)).slice(-2)
          if (end > 0) {
            yield await takeTools([...held, chunk.subarray(0, end)], true)
            held = []
          }
          held.push(chunk.subarray(end))
        }
        if (!isEventStream) yield await takeTools(held, false)
      } catch (error) {
        // The SDK would hide the cause. A stream that merely broke, it may resume.
        if (error instanceof CodedError && error.code === 'RESPONSE_TOO_LARGE') stop.abort(error)
        throw error
      }
    }

    const list = {
      sent: (eventId: string) => passedOn.includes(`id: ${eventId}\n`),
      filter: withoutTools,
    }
    const send = (headers?: Record<string, string>) =>
      client.request({ method: 'tools/list', params: { cursor } }, PageSchema, {
        signal: stop.signal,
        timeout: NO_TIMEOUT_MS,
        headers,
      })
    try {
      const result = await (reading ? reading({ list }, send) : send())
      const { nextCursor } = result
      if (!reading) await takeTools([Buffer.from(stringifyJson({ result }))], false)
      if (page) return { page, nextCursor }
      throw new Error('Its answer held no list of tools.')
    } catch (error) {
      throw stop.signal.reason ?? error
    } finally {
      clearTimeout(deadline)
    }
  }
}

const tooLarge = () =>
  new CodedError('RESPONSE_TOO_LARGE', 'Its answer to tools/list is too long. It must send pages.')
