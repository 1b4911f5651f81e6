import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { CodedError, type Logger } from '@workbench/common'
import type { InFlightLimit } from '@workbench/core'
import type { Gateway } from '@workbench/gateway'
import { allowsIntegration } from '@workbench/policy'
import { createRelay, type RemoteTools } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import { type Context, Hono } from 'hono'
import type { Activity } from '../activity/service.ts'
import type { Agents } from '../agents/service.ts'
import type { Authenticated } from '../http/auth.ts'
import { parseJson } from '../http/body.ts'
import type { Remote } from '../remote/service.ts'

const METHODS = ['POST', 'GET', 'DELETE']
const utf8 = new TextDecoder()

async function readBody(c: Context) {
  const bytes = Buffer.from(await c.req.arrayBuffer())
  return { bytes, value: parseJson(utf8.decode(bytes)) }
}

interface Deps {
  store: Pick<Store, 'records'>
  gateway: Pick<Gateway, 'connectLinks' | 'authorize'>
  remote: Pick<Remote, 'upstreams'>
  relay: RemoteTools
  activity: Pick<Activity, 'recordCall'>
  agents: Pick<Agents, 'agentById'>
  inFlight: InFlightLimit
  stopping: AbortSignal
  log: Logger
}

/** Mounted at /mcp, behind authentication. */
export function relayRoutes(deps: Deps) {
  const { store, gateway, inFlight, stopping, log } = deps
  const forward = createRelay({
    upstreams: deps.remote.upstreams,
    effectOf: deps.relay.effectOf,
    knownEffectOf: deps.relay.knownEffectOf,
    keys: store.records('relay-key'),
    createLink: gateway.connectLinks.create,
    authorize: gateway.authorize,
    recordCall: deps.activity.recordCall,
    // By the key or grant, so that a call outlives the access token that it began with.
    async stillValid({ agent, userId }, server) {
      const current = await deps.agents.agentById(agent.id, userId)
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
