import { setTimeout as delay } from 'node:timers/promises'
import { SdkHttpError } from '@modelcontextprotocol/client'
import { createMask, type Fetch, withMarkedNumbers } from '@workbench/common'
import { clientFailure, type Link, type Reading, type SessionHost } from '@workbench/mcp-client'
import { send } from '../send.ts'
import type { Sender } from '../upstream.ts'
import { Transport } from './transport.ts'

const CONNECT_TIMEOUT_MS = 30_000
const GOODBYE_MS = 1000
const TOKENS_KEPT = 8
/** Names the call behind a request, since the SDK hands its `fetch` nothing else of a call. It is not sent. */
const CALL_HEADER = 'x-workbench-call'

/** A session over Streamable HTTP. `senderOf` gives the newest sender, since its token may have changed. */
export async function openLink(host: SessionHost, senderOf: () => Sender): Promise<Link> {
  const readings = new Map<string | undefined, Reading>()
  let calls = 0
  /** The last few that were sent, which the server must not echo. */
  let tokens: string[] = []
  const secrets = () => [...tokens, ...senderOf().keys]

  function onToken(token: string) {
    if (!tokens.includes(token)) tokens = [token, ...tokens].slice(0, TOKENS_KEPT)
  }

  const fetch: Fetch = async (_, { method = 'GET', body, signal, ...init } = {}) => {
    const { [CALL_HEADER]: call, ...headers } = Object.fromEntries(new Headers(init.headers))
    const resumesFrom = headers['last-event-id']
    // The SDK opens a stream for notifications. It would cost a socket, and nothing here reads it.
    if (method === 'GET' && !resumesFrom) return new Response(null, { status: 405 })
    const reading = resumesFrom
      ? [...readings.values()].find(({ list }) => list?.sent(resumesFrom))
      : readings.get(call)
    const request = { method, headers, body: body?.toString(), signal: signal ?? undefined }
    const sender = host.upstream.agentId ? senderOf() : withoutProbe(senderOf())
    const response = await send(sender, { ...request, onToken, pace: reading?.pace })
    return reading?.list ? filtered(response, reading.list) : response
  }

  function failure(thrown: unknown) {
    const sender = senderOf()
    const error = clientFailure(sender.name, thrown, createMask(secrets()).text)
    const { status, rpcCode } = error.details
    const isGarbled = error !== thrown && error.code === 'UPSTREAM_ERROR' && !status && !rpcCode
    if (isGarbled) sender.observed({ kind: 'failed' })
    // Either status means that the request was not run, so it is safe to send again.
    return { error, isForgotten: status === 400 || status === 404 }
  }

  async function connect(mode: 'auto' | 'legacy') {
    const transport = new Transport(new URL(senderOf().url), { fetch: withMarkedNumbers(fetch) })
    const client = await host.connect(transport, mode, CONNECT_TIMEOUT_MS)
    transport.watchAnswers()
    return { client, transport }
  }

  const { client, transport } = await connect('auto')
    .catch((error) => {
      // The SDK takes these for an outage or a refusal, but old servers answer unknown methods so.
      const status = error instanceof SdkHttpError ? error.status : 0
      if (status === 403 || status >= 500) return connect('legacy')
      throw error
    })
    .catch((error) => Promise.reject(failure(error).error))

  return {
    client,
    secrets,
    failure,

    reading(how, request) {
      const id = String(calls++)
      readings.set(id, how)
      return request({ [CALL_HEADER]: id }).finally(() => readings.delete(id))
    },

    async close() {
      const goodbye = transport.terminateSession().catch(() => {})
      await Promise.race([goodbye, delay(GOODBYE_MS, undefined, { ref: false })])
      await client.close()
    },
  }
}

/** A mere 2xx to a listing would have the server probed, which would fetch the whole list again. */
const withoutProbe = (sender: Sender): Sender => ({
  ...sender,
  observed: (seen) => seen.kind === 'answered' || sender.observed(seen),
})

function filtered(response: Response, { filter }: NonNullable<Reading['list']>): Response {
  if (!response.ok || !response.body) return response
  const isEventStream = /^text\/event-stream/i.test(response.headers.get('content-type') ?? '')
  // Node takes any async iterable as a body, which the DOM's types, used by the portal, do not allow.
  return new Response(filter(response.body, isEventStream) as ReadableStream, response)
}
