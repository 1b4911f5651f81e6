import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { CodedError } from '@workbench/common'
import { allowsIntegration } from '@workbench/policy'
import { createRelay } from '@workbench/remote-mcp'
import { type Context, Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import { parseJson } from '../http/body.ts'
import type { Services } from '../services.ts'

const METHODS = ['POST', 'GET', 'DELETE']
const utf8 = new TextDecoder()

async function readBody(c: Context) {
  const bytes = Buffer.from(await c.req.arrayBuffer())
  return { bytes, value: parseJson(utf8.decode(bytes)) }
}

/** Mounted at /mcp, behind authentication. */
export function relayRoutes(services: Services) {
  const { store, gateway, inFlight, stopping, log } = services
  const forward = createRelay({
    upstreams: services.remote.upstreams,
    effectOf: services.relay.effectOf,
    knownEffectOf: services.relay.knownEffectOf,
    keys: store.records('relay-key'),
    createLink: gateway.connectLinks.create,
    authorize: gateway.authorize,
    recordCall: services.activity.recordCall,
    // By the key or grant, so that a call outlives the access token that it began with.
    async stillValid({ agent, userId }, server) {
      const current = await services.agents.agentById(agent.id, userId)
      return current !== undefined && allowsIntegration(current.policy, server)
    },
    stopping,
    log,
  })

  return new Hono<Authenticated & { Bindings: HttpBindings }>().all('/:server', (c) => {
    const { incoming, outgoing } = c.env
    const { method = '', headers } = incoming
    if (!METHODS.includes(method)) {
      c.header('allow', METHODS.join(', '))
      throw new CodedError('METHOD_NOT_ALLOWED', 'Use POST, GET or DELETE.')
    }
    const caller = c.get('caller')
    return inFlight(caller.userId, async () => {
      const body = method === 'POST' ? await readBody(c) : undefined
      await forward({ caller, server: c.req.param('server'), method, headers, body }, outgoing)
      return RESPONSE_ALREADY_SENT
    })
  })
}
