import { CodedError, codeOf, type Fetch, isRecord, tryParseJson } from '@workbench/common'
import { createParser } from 'eventsource-parser'
import { failing } from './errors.ts'
import { defaultFetch, isOutage, send, unreachable } from './http.ts'
import { pathOf, serverUrl } from './urls.ts'

const MODERN = '2026-07-28'
const MAX_LENGTH = 2 ** 20
const ENDPOINT_WAIT_MS = 3000
const CLIENT_INFO = { name: 'workbench', version: '1' }

/** `tools/list` is first, since some protected servers let anyone `initialize`. Older servers need that. */
const REQUESTS: { method: string; headers: Record<string, string>; params: unknown }[] = [
  {
    method: 'tools/list',
    headers: { 'mcp-protocol-version': MODERN, 'mcp-method': 'tools/list' },
    params: {
      _meta: {
        'io.modelcontextprotocol/protocolVersion': MODERN,
        'io.modelcontextprotocol/clientInfo': CLIENT_INFO,
        'io.modelcontextprotocol/clientCapabilities': {},
      },
    },
  },
  {
    method: 'initialize',
    headers: {},
    params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: CLIENT_INFO },
  },
]

export interface ProbeOptions {
  fetch?: Fetch
  /** Sent only to the server's own origin. */
  headers?: Record<string, string>
}

export interface ProbeResult {
  asksForSignIn: boolean
  /** Its `WWW-Authenticate` value. */
  challenge?: string
  /** Where it answered, if not at the URL that was given. */
  url?: string
  /** It speaks the old HTTP+SSE transport. Beside `asksForSignIn`, that is only likely. */
  transport?: 'sse'
}

/** What answered, or the HTTP status of a reply that was not MCP's. */
type Finding = ProbeResult | number

/** Whether the MCP server at `url` asks for a sign-in. Throws `NOT_MCP` when none answers there. */
export async function probe(url: string, options: ProbeOptions = {}): Promise<ProbeResult> {
  const target = serverUrl(url)
  const fetch = withHeaders(options.fetch ?? defaultFetch, target.origin, options.headers)
  const isBareHost = target.pathname === '/'

  const found = await ask(fetch, target).catch((error: unknown) => {
    // A host's front page often redirects to its documentation.
    if (isBareHost && codeOf(error) === 'REDIRECT_REFUSED') return error as CodedError
    throw error
  })
  if (isResult(found)) return found
  if (typeof found === 'number' && isOutage(found)) throw failing(target, found)

  if (isBareHost || found === 404 || found === 405) {
    for (const near of addressesNear(target)) {
      const there = await ask(fetch, near).catch(() => 0)
      if (isResult(there)) return { ...there, url: near.href }
    }
  }
  if (typeof found !== 'number') throw found
  throw new CodedError(
    'NOT_MCP',
    `${target.host} did not answer as an MCP server (HTTP ${found}). Check the URL, which often ends in /mcp or /sse, and that any key in its headers is right.`,
    { details: { host: target.host, status: found } },
  )
}

const isResult = (found: Finding | Error): found is ProbeResult =>
  typeof found !== 'number' && !(found instanceof Error)

/** These get the headers too, so a path that someone typed changes only in how its end is spelt. */
function addressesNear({ origin, pathname, search }: URL): URL[] {
  const respelt = pathname.endsWith('/') ? pathname.slice(0, -1) : `${pathname}/`
  const lowered = pathname.replace(/\/(mcp|sse)\/?$/i, (end) => end.toLowerCase())
  const paths = pathname === '/' ? ['/mcp', '/sse'] : [respelt, lowered]
  return paths.filter((path) => path !== pathname).map((path) => new URL(origin + path + search))
}

/** https://modelcontextprotocol.io/specification/2025-11-25/basic/transports#backwards-compatibility */
async function ask(fetch: Fetch, url: URL): Promise<Finding> {
  if (pathOf(url).endsWith('/sse')) {
    const found = await askForStream(fetch, url)
    return isResult(found) ? found : askByPost(fetch, url)
  }
  const found = await askByPost(fetch, url)
  if (found !== 400 && found !== 404 && found !== 405) return found
  const second = await askForStream(fetch, url)
  return isResult(second) ? second : found
}

async function askByPost(fetch: Fetch, url: URL): Promise<Finding> {
  let status = 0
  for (const { method, headers, params } of REQUESTS) {
    const response = await send(fetch, url, {
      method: 'POST',
      headers: {
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    })
    const answer = await readAnswer(response).catch((cause) => unreachable(url, cause))
    await endSession(fetch, url, response)

    const found = findingIn(response, answer)
    if (isResult(found)) return found
    status = found
  }
  return status
}

async function askForStream(fetch: Fetch, url: URL): Promise<Finding> {
  const response = await send(fetch, url, { headers: { accept: 'text/event-stream' } })
  // A Streamable HTTP server may open a stream too, and say nothing on it.
  const answer = await readAnswer(response, AbortSignal.timeout(ENDPOINT_WAIT_MS)).catch(() => ({}))
  const found = findingIn(response, answer)
  return isResult(found) ? { ...found, transport: 'sse' } : found
}

function findingIn({ status, headers }: Response, answer: Answer = {}): Finding {
  const challenge = headers.get('www-authenticate') ?? undefined
  if (status === 401 || (status === 403 && challenge)) return { asksForSignIn: true, challenge }
  if (answer.isEndpoint) return { asksForSignIn: false, transport: 'sse' }
  return speaksMcp(answer) ? { asksForSignIn: false } : status
}

async function readAnswer(response: Response, signal?: AbortSignal) {
  if (response.ok || response.status === 400) return firstAnswer(response, signal)
  await response.body?.cancel()
  return undefined
}

/** A JSON-RPC answer, or the event with which the old transport begins. */
type Answer = { result?: unknown; error?: unknown; isEndpoint?: true }

function answerIn(json: string): Answer | undefined {
  const message = tryParseJson(json)
  const isAnswer = isRecord(message) && ('result' in message || 'error' in message)
  if (!isAnswer || message.jsonrpc !== '2.0') return undefined
  return { result: message.result, error: message.error }
}

/** The answer in a reply's first MiB. It reads no further, as a stream may stay open. */
async function firstAnswer({ headers, body }: Response, signal?: AbortSignal) {
  const isStream = /^text\/event-stream/i.test(headers.get('content-type') ?? '')
  let answer: Answer | undefined
  const events = createParser({
    onEvent({ event, data }) {
      answer ??= event === 'endpoint' ? { isEndpoint: true } : answerIn(data)
    },
  })

  let text = ''
  for await (const chunk of body?.pipeThrough(new TextDecoderStream(), { signal }) ?? []) {
    text += chunk
    if (isStream) events.feed(chunk)
    if (answer || text.length > MAX_LENGTH) return answer
  }
  return isStream ? undefined : answerIn(text)
}

/** Any JSON API answers 200, and any JSON-RPC service has errors, so the answer must be MCP's own. */
function speaksMcp({ result, error }: Answer): boolean {
  if (isRecord(result)) return Array.isArray(result.tools) || 'protocolVersion' in result
  // A server that has no tools and speaks only the newest protocol refuses `initialize` like this.
  const supported = isRecord(error) && isRecord(error.data) && error.data.supported
  return Array.isArray(supported) && supported.includes(MODERN)
}

function withHeaders(fetch: Fetch, origin: string, extra: Record<string, string> = {}): Fetch {
  return (url, init) => {
    if (new URL(url).origin !== origin) return fetch(url, init)
    const headers = new Headers(extra)
    for (const [name, value] of new Headers(init?.headers)) headers.set(name, value)
    return fetch(url, { ...init, headers: Object.fromEntries(headers) })
  }
}

async function endSession(fetch: Fetch, url: URL, opened: Response) {
  const id = opened.headers.get('mcp-session-id')
  if (!id) return
  // The probe has its answer, so a failure to end the session does not matter.
  await send(fetch, url, { method: 'DELETE', headers: { 'mcp-session-id': id } })
    .then(({ body }) => body?.cancel())
    .catch(() => {})
}
