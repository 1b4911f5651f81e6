// A session over Streamable HTTP.
import { type Client, SdkHttpError } from '@modelcontextprotocol/client'
import { codeOf, type Fetch, withMarkedNumbers } from '@workbench/common'
import { changeNotices, keepListening, type Reading } from '@workbench/mcp-client'
import { messageBytes, openEventStream, parseMessage } from './event-stream.ts'
import { HttpTransport } from './http-transport.ts'
import { notingQuestions } from './questions.ts'
import { CALL_HEADER, type Opened, type Resumable, type Wire } from './wire.ts'

/** With 409, another process holds the session's one stream, and may stop doing so. */
const WORTH_RETRYING = [408, 409, 429, 500, 502, 503, 504]
const REFUSALS = ['NOT_CONNECTED', 'HOST_NOT_ALLOWED', 'REDIRECT_REFUSED']

/** Given `earlier`, it goes on with that session, and sends no handshake. */
export async function openHttpSession(
  wire: Wire,
  timeoutMs: number,
  earlier?: Resumable,
): Promise<Opened> {
  const fetch = withMarkedNumbers(fetchOver(wire))

  async function connect(mode: 'auto' | 'legacy') {
    const transport = new HttpTransport(new URL(wire.url), fetch, earlier)
    const client = await wire.host.connect(transport, mode, timeoutMs)
    transport.connected()
    return { client, transport }
  }

  const { client, transport } = await connect(earlier ? 'legacy' : 'auto').catch((error) => {
    // The SDK takes these for an outage or a refusal, but old servers answer unknown methods so.
    const status = error instanceof SdkHttpError ? error.status : 0
    if (status === 403 || status >= 500) return connect('legacy')
    throw error
  })

  const id = transport.sessionId
  const isAgents = wire.host.upstream.agentId !== undefined
  // A stream costs a socket, so it is opened only where the server may have something to say.
  const mayTalk = (isAgents && id !== undefined) || changeNotices(client).length > 0
  if (mayTalk && client.getProtocolEra() === 'legacy') await listen(wire, client, transport)

  const greeting = {
    protocolVersion: transport.protocolVersion,
    capabilities: client.getServerCapabilities(),
    serverInfo: client.getServerVersion(),
  }
  return {
    client,
    isStateful: id !== undefined,
    resumable: id === undefined ? undefined : { id, greeting },
    end: () => transport.terminateSession(),
  }
}

function fetchOver({ name, send, readings }: Wire): Fetch {
  return async (_, { method = 'GET', body, signal, ...init } = {}) => {
    const { [CALL_HEADER]: call, ...headers } = Object.fromEntries(new Headers(init.headers))
    const resumesFrom = headers['last-event-id']
    // The SDK would always open the server's stream, and give it up after two failures.
    if (method === 'GET' && !resumesFrom) return new Response(null, { status: 405 })
    const reading = resumesFrom
      ? [...readings.values()].find(({ list }) => list?.sent(resumesFrom))
      : readings.get(call)
    const response = await send({
      method,
      headers,
      body: body?.toString(),
      signal: signal ?? undefined,
      pace: reading?.pace,
    })
    if (reading?.list) return filtered(response, reading.list.filter)
    const asked = reading?.asked
    if (!asked || !isEventStream(response)) return response
    return filtered(response, (chunks) => notingQuestions(name, chunks, asked))
  }
}

const isEventStream = ({ headers }: Response) =>
  /^text\/event-stream/i.test(headers.get('content-type') ?? '')

function filtered(response: Response, filter: NonNullable<Reading['list']>['filter']): Response {
  if (!response.ok || !response.body) return response
  // Node takes any async iterable as a body, which the DOM's types, used by the portal, do not allow.
  return new Response(filter(response.body, isEventStream(response)) as ReadableStream, response)
}

/** Keeps open the stream on which the server sends pings, questions and notifications. */
function listen(wire: Wire, client: Client, transport: HttpTransport): Promise<void> {
  const headers = transport.sessionHeaders()
  const optional = { ...wire, send: wire.sendOptional }
  let hasOpened = false

  function catchUp() {
    for (const notice of changeNotices(client)) transport.onmessage?.({ jsonrpc: '2.0', ...notice })
  }

  return keepListening(transport.closed, async (opened) => {
    const stream = await openEventStream(optional, headers, transport.closed).catch((error) => {
      if (!REFUSALS.includes(codeOf(error) ?? '')) throw error
    })
    if (!stream?.events) {
      // It may be the event that the server has forgotten, and not the session.
      const wasResuming = headers['last-event-id'] !== undefined
      delete headers['last-event-id']
      if (wasResuming || WORTH_RETRYING.includes(stream?.status ?? 0)) return undefined
      // It has forgotten the session, as after a restart, and may now list other things.
      if (hasOpened) catchUp()
      return 'stop'
    }
    hasOpened = true
    if (opened() === 'again') catchUp()

    let retryMs: number | undefined
    for await (const part of stream.events) {
      if (typeof part === 'string') {
        if (part.startsWith('retry: ')) retryMs = Number(part.slice(7))
      } else if (part.id) headers['last-event-id'] = part.id
      const bytes = messageBytes(part)
      const message = bytes && parseMessage(bytes)
      // A server that replays what was missed may include answers, which are other streams' business.
      if (message && 'method' in message) transport.onmessage?.(message)
    }
    return retryMs
  })
}
