import type { Socket } from 'node:net'
import type { CodedError } from '@workbench/common'
import type { BrowserContext, Frame, Page } from 'playwright-core'
import { type Endpoint, endpointOf, formatEndpoint } from './addresses.ts'
import type { Blocklist, BlocklistSource } from './blocklist.ts'
import type { FailureLog } from './failure-log.ts'
import { checkFailed } from './gate.ts'

const POLL_MS = 250
const ignore = () => undefined

/** Holds one context to a blocklist that can change while the context is open. */
export interface Blocking {
  /** Throws `HOST_NOT_ALLOWED` for a blocked host, and for any host if the list cannot be read. */
  check(endpoint: Endpoint): Promise<void>
  /** Cuts the connection if its host is blocked now or later. */
  hold(socket: Socket, endpoint: Endpoint): void
  /** Until the context closes, ends what it shows of a blocked host. */
  watch(context: BrowserContext, endPage: (page: Page, why: CodedError) => void): void
}

export function createBlocking(source: BlocklistSource, log: FailureLog): Blocking {
  const sockets = new Map<Socket, Endpoint>()
  /** The list that everything open has been held to. */
  let applied: Blocklist | undefined
  let onList: ((list: Blocklist) => void) | undefined

  function cutIfBlocked(endpoint: Endpoint, socket: Socket) {
    const refusal = applied?.(endpoint.host, endpoint.port)
    if (!refusal) return
    log.record(formatEndpoint(endpoint), refusal)
    socket.destroy(refusal)
  }

  function watch(context: BrowserContext, endPage: (page: Page, why: CodedError) => void) {
    let isCacheStale = false

    // A page that is already open, or that a service worker supplies, needs no connection.
    function inspect(frame: Frame) {
      const url = URL.parse(frame.url())
      if (!url?.hostname || !url.protocol.startsWith('http')) return
      const { host, port } = endpointOf(url)
      const refusal = applied?.(host, port)
      if (!refusal) return
      if (frame.parentFrame()) frame.goto('about:blank').catch(ignore)
      else endPage(frame.page(), refusal)
    }

    // Nor does a cached script or picture. The cache can be reached only through a page.
    async function clearCache(page: Page) {
      const cdp = await context.newCDPSession(page)
      await cdp.send('Network.clearBrowserCache')
      isCacheStale = false
      await cdp.detach()
    }

    function apply(list: Blocklist) {
      if (list === applied) return
      isCacheStale = applied !== undefined
      applied = list
      sockets.forEach(cutIfBlocked)
      for (const page of context.pages()) {
        if (isCacheStale) clearCache(page).catch(ignore)
        page.frames().forEach(inspect)
      }
    }

    onList = apply
    const poll = () => Promise.resolve().then(source).then(apply, ignore)
    const timer = setInterval(poll, POLL_MS).unref()
    context.on('close', () => clearInterval(timer))
    context.on('page', (page) => {
      if (isCacheStale) clearCache(page).catch(ignore)
      page.on('framenavigated', inspect)
      inspect(page.mainFrame())
    })
  }

  return {
    watch,

    async check(endpoint) {
      let list: Blocklist
      try {
        list = await source()
      } catch (cause) {
        throw checkFailed(endpoint, cause)
      }
      onList?.(list)
      const refusal = list(endpoint.host, endpoint.port)
      if (refusal) throw refusal
    },

    hold(socket, endpoint) {
      sockets.set(socket, endpoint)
      socket.on('error', ignore).once('close', () => sockets.delete(socket))
      // The list may have changed while it connected. By the next turn, the proxy hears its errors.
      setImmediate(cutIfBlocked, endpoint, socket)
    },
  }
}
