import { within } from '@workbench/common'
import type { Exchange, Header } from '@workbench/site-tools'
import type { BrowserContext, CDPSession, Page } from 'playwright-core'

const MIB = 2 ** 20
const MAX_BODY_BYTES = 4 * MIB
/** For all the bodies together. Past it, the oldest replies lose theirs. */
const MAX_TOTAL_BYTES = 48 * MIB
/** Past it, the oldest reads are dropped, since a page that polls makes them without end. */
const MAX_EXCHANGES = 3000
/** How long to wait for a reply that has begun. It may be a stream, which never ends. */
const REPLY_MS = 2000
const BUFFERS = { maxResourceBufferSize: MAX_BODY_BYTES, maxTotalBufferSize: MAX_TOTAL_BYTES }
const TEXT = /^(text\/(html|plain|xml)|application\/([\w.-]+\+)?(json|xml))\b/i

/** The part of Chromium's `Fetch.requestPaused` that is read here. */
interface Paused {
  requestId: string
  networkId?: string
  resourceType: string
  request: {
    url: string
    method: string
    headers: Record<string, string>
    postDataEntries?: { bytes?: string }[]
  }
  responseStatusCode?: number
  responseErrorReason?: string
  responseHeaders?: { name: string; value: string }[]
}

export interface RequestWatch {
  /** Resolves once the pages that are open now are watched. */
  ready: Promise<void>
  /** In the order that they were sent, with the replies that have come. */
  exchanges(): Promise<Exchange[]>
  stop(): void
}

const lowered = (headers: Header[]) =>
  headers.map(([name, value]): Header => [name.toLowerCase(), value])

function exchangeOf({ request, resourceType }: Paused, page: Page): Exchange {
  const parts = request.postDataEntries?.map(({ bytes = '' }) => Buffer.from(bytes, 'base64'))
  const body = parts && Buffer.concat(parts)
  return {
    at: Date.now(),
    by: resourceType === 'Document' ? 'document' : 'script',
    method: request.method,
    url: request.url,
    pageUrl: page.url(),
    headers: lowered(Object.entries(request.headers)),
    body: body?.toString(),
  }
}

const sizeOf = ({ url, body = '', reply }: Exchange) =>
  url.length + body.length + (reply?.body?.length ?? 0)

/**
 * Notes the pages, forms and script requests of a context. Playwright's own events will not do: the
 * guard clips them, and a reply cannot be read once its page has gone.
 */
export function watchRequests(context: BrowserContext): RequestWatch {
  const all: Exchange[] = []
  const sessions = new Set<CDPSession>()
  const unread = new Set<Promise<void>>()
  const cookies = new WeakMap<Exchange, Header[]>()

  function cookiesOf(exchange: Exchange) {
    const set = cookies.get(exchange) ?? []
    cookies.set(exchange, set)
    return set
  }

  function makeRoom() {
    let size = all.reduce((sum, it) => sum + sizeOf(it), 0)
    for (const { reply } of all) {
      if (size <= MAX_TOTAL_BYTES) break
      size -= reply?.body?.length ?? 0
      if (reply) reply.body = undefined
    }
    while (all.length > MAX_EXCHANGES || size > MAX_TOTAL_BYTES) {
      const [dropped] = all.splice(
        Math.max(
          0,
          all.findIndex((it) => it.method === 'GET'),
        ),
        1,
      )
      size -= dropped ? sizeOf(dropped) : size
    }
  }

  async function watch(page: Page) {
    const cdp = await context.newCDPSession(page)
    sessions.add(cdp)
    const sent = new Map<string, Exchange>()
    /** Chromium reports a reply's cookies apart. They go with the request's latest hop. */
    const setCookies = new Map<string, Header[]>()
    const loading = new Map<string, () => void>()

    async function readBody(requestId: string, reply: NonNullable<Exchange['reply']>) {
      await new Promise<void>((done) => loading.set(requestId, done))
      loading.delete(requestId)
      const { body, base64Encoded } = await cdp.send('Network.getResponseBody', { requestId })
      reply.body = base64Encoded ? Buffer.from(body, 'base64').toString() : body
      makeRoom()
    }

    function onReply(exchange: Exchange, paused: Paused, status: number) {
      const headers = lowered((paused.responseHeaders ?? []).map((it) => [it.name, it.value]))
      exchange.reply = { status, headers }
      const type = headers.find(([name]) => name === 'content-type')?.[1] ?? ''
      const isRedirect = status >= 300 && status < 400
      if (!paused.networkId || isRedirect || !TEXT.test(type)) return
      // Chromium has dropped a body that is over the limit, and then there is none to note.
      const reading = readBody(paused.networkId, exchange.reply).catch(() => {})
      const waiting: Promise<void> = within(REPLY_MS, reading)
        .catch(() => {})
        .finally(() => unread.delete(waiting))
      unread.add(waiting)
    }

    async function onPaused(paused: Paused) {
      const { requestId, responseStatusCode: status } = paused
      if (status === undefined && !paused.responseErrorReason) {
        const exchange = exchangeOf(paused, page)
        all.push(exchange)
        sent.set(requestId, exchange)
        makeRoom()
        if (paused.networkId) setCookies.set(paused.networkId, cookiesOf(exchange))
      } else {
        const exchange = sent.get(requestId)
        sent.delete(requestId)
        if (exchange && status) onReply(exchange, paused, status)
      }
      await cdp.send('Fetch.continueRequest', { requestId })
    }

    // It fails only if the page has gone, or has given the request up.
    cdp.on('Fetch.requestPaused', (paused) => onPaused(paused).catch(() => {}))
    cdp.on('Network.responseReceivedExtraInfo', ({ requestId, headers }) => {
      const lines = lowered(Object.entries(headers)).find(([name]) => name === 'set-cookie')?.[1]
      for (const line of lines?.split('\n') ?? [])
        setCookies.get(requestId)?.push(['set-cookie', line])
      setCookies.delete(requestId)
    })
    cdp.on('Network.loadingFinished', ({ requestId }) => loading.get(requestId)?.())
    cdp.on('Network.loadingFailed', ({ requestId }) => loading.get(requestId)?.())
    const patterns = (['Document', 'XHR', 'Fetch'] as const).flatMap((resourceType) =>
      (['Request', 'Response'] as const).map((requestStage) => ({ resourceType, requestStage })),
    )
    await Promise.all([
      cdp.send('Fetch.enable', { patterns }),
      cdp.send('Network.enable', BUFFERS),
      // A script often leaves the page as soon as its reply has come. An older Chromium then loses it.
      cdp.send('Network.configureDurableMessages', BUFFERS).catch(() => {}),
    ])
  }

  // A popup may close before it is reached.
  const onPage = (page: Page) => watch(page).catch(() => {})
  context.on('page', onPage)
  return {
    ready: Promise.all(context.pages().map(watch)).then(() => {}),
    async exchanges() {
      await Promise.all(unread)
      return all.map((it) => {
        const reply = it.reply && { ...it.reply, headers: [...it.reply.headers, ...cookiesOf(it)] }
        return { ...it, reply }
      })
    },
    stop() {
      context.off('page', onPage)
      for (const cdp of sessions) cdp.detach().catch(() => {})
    },
  }
}
