import type { ServerResponse } from 'node:http'
import { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'
import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { CodedError } from '@workbench/common'
import { type InFlightLimit, whenClientLeaves } from '@workbench/core'
import { type Gateway, parseExposed } from '@workbench/gateway'
import { type Context, Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import { readJson } from '../http/body.ts'
import { createCancellations } from '../mcp/cancellations.ts'
import { createDirectHandler } from '../mcp/direct.ts'
import type { createSdkHandler } from '../mcp/handler.ts'
import { MODERN } from '../mcp/plain-call.ts'
import { createMcpTools, type McpClient } from '../mcp/tools.ts'

type Env = Authenticated & { Bindings: HttpBindings }

/** Sends a stream itself, so that the request counts as in flight, and can be cancelled, to its end. */
async function sendIfStream(response: Response, outgoing: ServerResponse): Promise<Response> {
  const { status, headers, body } = response
  if (!body || !headers.get('content-type')?.startsWith('text/event-stream')) return response
  outgoing.writeHead(status, Object.fromEntries(headers)).flushHeaders()
  // It fails only when the client has gone.
  await pipeline(Readable.fromWeb(body), outgoing).catch(() => {})
  return RESPONSE_ALREADY_SENT
}

interface Deps {
  gateway: Gateway
  inFlight: InFlightLimit
}

export function mcpRoutes({ gateway, inFlight }: Deps) {
  const tools = createMcpTools(gateway)
  const cancellable = createCancellations()
  const direct = createDirectHandler(tools)
  let sdk: Promise<ReturnType<typeof createSdkHandler>> | undefined

  async function answer(c: Context<Env>, client: McpClient, body: unknown, signal: AbortSignal) {
    const { incoming, outgoing } = c.env
    const json = await direct(client, incoming.headers, body, signal)
    if (json === undefined) {
      sdk ??= import('../mcp/handler.ts').then((it) => it.createSdkHandler(tools))
      return sendIfStream(await (await sdk)(client, c.req.raw, body, signal), outgoing)
    }
    outgoing.setHeader('content-type', 'application/json').end(json)
    return RESPONSE_ALREADY_SENT
  }

  return new Hono<Env>()
    .post('/', (c) => {
      const { incoming, outgoing } = c.env
      const caller = c.get('caller')
      const client = { caller, exposed: parseExposed(c.req.queries('expose')) }
      return inFlight(caller.userId, async () => {
        const body = await readJson(c)
        const left = new AbortController()
        whenClientLeaves(outgoing, (reason) => left.abort(reason))
        const respond = () => answer(c, client, body, left.signal)
        // A client of this version cancels by leaving.
        if (incoming.headers['mcp-protocol-version'] === MODERN) return respond()
        return cancellable(caller.agent.id, body, left, respond)
      })
    })
    .all('/', (c) => {
      c.header('allow', 'POST')
      throw new CodedError('METHOD_NOT_ALLOWED', 'This endpoint keeps no session. Use POST.')
    })
}
