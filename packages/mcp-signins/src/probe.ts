import { CodedError, type Fetch, isRecord, tryParseJson } from '@workbench/common'
import { createParser } from 'eventsource-parser'
import { failing } from './errors.ts'
import { defaultFetch, isOutage, send, unreachable } from './http.ts'
import { serverUrl } from './urls.ts'

const MODERN = '2026-07-28'
const MAX_LENGTH = 2 ** 20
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
}

/** Whether the MCP server at `url` asks for a sign-in. Throws `NOT_MCP` when none answers there. */
export async function probe(url: string, options: ProbeOptions = {}): Promise<ProbeResult> {
  const target = serverUrl(url)
  const fetch = withHeaders(options.fetch ?? defaultFetch, target.origin, options.headers)
  let status = 0

  for (const { method, headers, params } of REQUESTS) {
    const response = await send(fetch, target, {
      method: 'POST',
      headers: {
        accept: 'application/json, text/event-stream',
        'content-type': 'application/json',
        ...headers,
      },
      body: JSON.stringify({ jsonrpc: '2.0', id: 1, method, params }),
    })
    const answer = await readAnswer(response).catch((cause) => unreachable(target, cause))
    await endSession(fetch, target, response)

    status = response.status
    const challenge = response.headers.get('www-authenticate') ?? undefined
    if (status === 401 || (status === 403 && challenge)) return { asksForSignIn: true, challenge }
    if (speaksMcp(answer)) return { asksForSignIn: false }
  }

  if (isOutage(status)) throw failing(target, status)
  throw new CodedError(
    'NOT_MCP',
    `${target.host} did not answer as an MCP server (HTTP ${status}). Check that the URL is its Streamable HTTP address, which often ends in /mcp, and that any key in its headers is right.`,
    { details: { host: target.host, status } },
  )
}

async function readAnswer(response: Response) {
  if (response.ok || response.status === 400) return firstAnswer(response)
  await response.body?.cancel()
  return undefined
}

type Answer = { result?: unknown; error?: unknown }

function answerIn(json: string): Answer | undefined {
  const message = tryParseJson(json)
  const isAnswer = isRecord(message) && ('result' in message || 'error' in message)
  return isAnswer && message.jsonrpc === '2.0' ? message : undefined
}

/** The JSON-RPC answer in a reply's first MiB. It reads no further, as a stream may stay open. */
async function firstAnswer({ headers, body }: Response): Promise<Answer | undefined> {
  const isStream = /^text\/event-stream/i.test(headers.get('content-type') ?? '')
  let answer: Answer | undefined
  const events = createParser({
    onEvent({ data }) {
      answer ??= answerIn(data)
    },
  })

  let text = ''
  for await (const chunk of body?.pipeThrough(new TextDecoderStream()) ?? []) {
    text += chunk
    if (isStream) events.feed(chunk)
    if (answer || text.length > MAX_LENGTH) return answer
  }
  return isStream ? undefined : answerIn(text)
}

/** Any JSON API answers 200, and any JSON-RPC service has errors, so the answer must be MCP's own. */
function speaksMcp({ result, error }: Answer = {}): boolean {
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
