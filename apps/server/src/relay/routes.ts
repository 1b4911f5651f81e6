import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { CodedError } from '@workbench/common'
import type { Definitions, InFlightLimit, RunCall } from '@workbench/core'
import type { ToolChanges } from '@workbench/mcp-client'
import { createRelay, isServer } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import { type Context, Hono } from 'hono'
import type { Authenticated } from '../http/auth.ts'
import { parseJson } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { isListening, USE_POST } from '../mcp/addresses.ts'
import type { McpServing } from '../mcp/serve.ts'
import type { Remote } from '../remote/service.ts'
import { serverEndpoint } from './server-endpoint.ts'

type Env = Authenticated & { Bindings: HttpBindings }

const METHODS = ['POST', 'GET', 'DELETE']
/** What people put after `/mcp` when they mean `/mcp` itself. */
const GUESSED = ['mcp', 'sse', 'message', 'messages', 'workbench']
const utf8 = new TextDecoder()

async function readBody(c: Context) {
  const bytes = Buffer.from(await c.req.arrayBuffer())
  return { bytes, value: parseJson(utf8.decode(bytes)) }
}

interface Deps {
  store: Pick<Store, 'records'>
  definitions: Definitions
  remote: Pick<Remote, 'isSse' | 'tools'>
  toolChanges: Pick<ToolChanges, 'of'>
  mcp: McpServing
  site: Pick<Site, 'publicUrl'>
  runCall: RunCall
  inFlight: InFlightLimit
  stopping: AbortSignal
}

/** Mounted at /mcp, behind authentication. */
export function relayRoutes(deps: Deps) {
  const { store, definitions, remote, toolChanges, mcp, runCall, inFlight, site, stopping } = deps
  const { effectOf, knownEffectOf } = remote.tools
  const keys = store.records<string>('relay-key')
  const forward = createRelay({
    definitions,
    toolChanges,
    effectOf,
    knownEffectOf,
    keys,
    runCall,
    stopping,
  })

  /** For a server that workbench must itself speak to. Nothing for one whose bytes are piped. */
  async function endpointOf(userId: string, server: string, account?: string) {
    const definition = await definitions.get(userId, server)
    if (!definition && GUESSED.includes(server)) throw meantGateway(site)
    if (!definition) return undefined
    if (isServer(definition) && !(await remote.isSse(definition, { userId, account })))
      return undefined
    const provider = definitions.providerOf(definition)
    const { mcp } = provider
    return mcp && serverEndpoint(deps, { definition, provider, mcp, userId, account })
  }

  async function relay(c: Context<Env>) {
    const { incoming, outgoing } = c.env
    const { method = '', headers } = incoming
    if (!METHODS.includes(method)) {
      c.header('allow', METHODS.join(', '))
      throw new CodedError('METHOD_NOT_ALLOWED', 'Use POST, GET or DELETE.')
    }
    const caller = c.get('caller')
    const body = method === 'POST' ? await inFlight(caller.userId, () => readBody(c)) : undefined
    const [server, account] = [String(c.req.param('server')).toLowerCase(), c.req.query('account')]
    const endpoint = await endpointOf(caller.userId, server, account)

    if (!endpoint) await forward({ caller, server, account, method, headers, body }, outgoing)
    else if (body) await mcp.post({ endpoint, caller, headers, outgoing }, body.value)
    else if (isListening(incoming)) await mcp.get({ endpoint, caller, headers, outgoing })
    else {
      c.header('allow', 'POST, GET')
      throw new CodedError('METHOD_NOT_ALLOWED', USE_POST)
    }
    return RESPONSE_ALREADY_SENT
  }

  return new Hono<Env>().all('/:server', relay).all('/:server/', relay)
}

const meantGateway = ({ publicUrl }: Deps['site']) =>
  new CodedError(
    'INTEGRATION_NOT_FOUND',
    `There is no server of that name. For workbench itself use ${publicUrl}/mcp, with the transport "http" (Streamable HTTP).`,
  )
