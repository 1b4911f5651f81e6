import { isRecord } from '@workbench/common'
import { Agent, type Dispatcher, setGlobalDispatcher, util } from 'undici'
import { decodableCodings, notDecoded } from './body.ts'
import { createConnector } from './connector.ts'
import { systemDial, systemResolve } from './dial.ts'
import type { EgressOptions } from './egress.ts'

const BROTLI = /\bbr\b/i

const REWRITES = new Map([
  ['accept-encoding', decodableCodings],
  // Node's `fetch` appends the length to one that the caller gave, and this agent refuses a list.
  ['content-length', (lengths: string) => lengths.replace(/,.*/, '')],
])

/**
 * Node's `fetch` decodes whatever a reply's head announces, so it must never be shown that head.
 * This is no interceptor, since `compose` would merge repeated headers for Node 20's `fetch`.
 */
class AgentWithoutBrotli extends Agent {
  override dispatch(request: Dispatcher.DispatchOptions, handler: Dispatcher.DispatchHandler) {
    const onHeaders = handler.onHeaders?.bind(handler)
    if (!onHeaders) return super.dispatch(request, handler)
    handler.onHeaders = (status, headers, ...rest) => {
      const coding = String(util.parseHeaders(headers)['content-encoding'])
      const hasBody = request.method !== 'HEAD' && status !== 204 && status !== 304
      if (hasBody && BROTLI.test(coding))
        throw notDecoded(new URL(String(request.origin)).host, coding)
      return onHeaders(status, headers, ...rest)
    }
    return super.dispatch(withSentHeaders(request), handler)
  }
}

function withSentHeaders(request: Dispatcher.DispatchOptions): Dispatcher.DispatchOptions {
  if (!isRecord(request.headers)) return request
  const headers = Object.entries(request.headers).map(([name, value]) => [
    name,
    REWRITES.get(name.toLowerCase())?.(String(value)) ?? value,
  ])
  return { ...request, headers: Object.fromEntries(headers) }
}

/**
 * Makes this thread's global `fetch` neither ask for Brotli nor decode it, for code that is not
 * given an egress. That `fetch` still reaches any address, through `proxy` if there is one.
 */
export function guardGlobalFetch({ proxy }: Pick<EgressOptions, 'proxy'> = {}): void {
  const means = { resolve: systemResolve, dial: systemDial, proxy }
  const connect = createConnector(() => ({ allowed: true }), means)
  setGlobalDispatcher(new AgentWithoutBrotli({ connect }))
}
