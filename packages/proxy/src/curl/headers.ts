import type { IncomingHttpHeaders } from 'node:http'
import type { NodeReply } from '@workbench/egress'
import { joinPath } from '../connection.ts'

type Headers = NodeReply['headers']

/** Header names, in which `*` stands for any ending. */
const anyOf = (...names: string[]) => new RegExp(`^(${names.join('|').replaceAll('*', '.*')})$`)

const HOP_BY_HOP = ['connection', 'keep-alive', 'te', 'trailer', 'transfer-encoding', 'upgrade']

const DROPPED_FROM_REQUESTS = anyOf(
  ...HOP_BY_HOP,
  ...['host', 'expect', 'http2-settings', 'origin', 'referer', 'proxy-*'],
  // The agent's own credentials.
  ...['authorization', 'cookie*', 'x-workbench-*', 'api-key', 'x-api-key', 'private-token'],
  // What a proxy in front of workbench says about the caller.
  ...['forwarded', 'via', 'x-forwarded-*', 'x-real-ip', 'x-auth-request-*', 'cf-*'],
  ...['x-amzn-oidc-*', 'x-goog-iap-*', 'x-goog-authenticated-*'],
)

const DROPPED_FROM_REPLIES = anyOf(
  ...HOP_BY_HOP,
  ...['set-cookie*', 'www-authenticate', 'proxy-*'],
  // These would speak for workbench's origin, to a browser or to a proxy in front of it.
  ...['access-control-*', 'alt-svc', 'clear-site-data', 'content-security-policy*', 'nel'],
  ...['refresh', 'report*', 'service-worker-allowed', 'strict-transport-security'],
  ...['x-accel-*', 'x-sendfile', '*cdn-cache-control', 'surrogate-control'],
)

const WORKBENCH_TOKEN = /\bwb[a-z]_[\w-]{43}/

function endToEnd(headers: Headers, dropped: RegExp): [string, string][] {
  const thisHop = String(headers.connection ?? '').toLowerCase()
  const alsoDropped = thisHop.split(',').map((name) => name.trim())
  return Object.entries(headers)
    .filter(([name]) => !dropped.test(name) && !alsoDropped.includes(name))
    .map(([name, values]) => [name, [values].flat().join(', ')])
}

export function requestHeaders(fromAgent: IncomingHttpHeaders): Record<string, string> {
  const passing = endToEnd(fromAgent, DROPPED_FROM_REQUESTS)
  return Object.fromEntries(passing.filter(([, value]) => !WORKBENCH_TOKEN.test(value)))
}

interface Addresses {
  /** What was requested. */
  url: URL
  base: URL
  /** The address on workbench that stands for `base`. */
  ownBase: string
}

/** A redirect or next page under the base leads back through workbench, and so past its checks. */
export function replyHeaders(fromProvider: Headers, { url, base, ownBase }: Addresses): Headers {
  const root = joinPath(base, '')
  function relocate(reference: string): string {
    // Headers are read as Latin-1, but a server that does not escape its paths sends UTF-8.
    const href = URL.parse(Buffer.from(reference, 'latin1').toString(), url.href)?.href ?? ''
    const rest = href.slice(root.length)
    return href.startsWith(root) && /^($|[/?#])/.test(rest) ? ownBase + rest : href
  }

  const headers = Object.fromEntries(endToEnd(fromProvider, DROPPED_FROM_REPLIES))
  const { location, link } = headers
  if (location) headers.location = relocate(location)
  if (link) headers.link = link.replace(/<([^<>]*)>/g, (_, target) => `<${relocate(target)}>`)
  return headers
}
