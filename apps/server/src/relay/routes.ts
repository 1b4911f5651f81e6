import type { HttpBindings } from '@hono/node-server'
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response'
import { CodedError } from '@workbench/common'
import type { Definitions, InFlightLimit, RunCall } from '@workbench/core'
import type { ToolChanges } from '@workbench/mcp-client'
import { createRelay } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import { type Context, Hono } from 'hono'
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
  definitions: Definitions
  remote: Pick<Remote, 'tools'>
  toolChanges: Pick<ToolChanges, 'of'>
  runCall: RunCall
  inFlight: InFlightLimit
  stopping: AbortSignal
}

/** Mounted at /mcp, behind authentication. */
export function relayRoutes(deps: Deps) {
  const { store, definitions, remote, toolChanges, runCall, inFlight, stopping } = deps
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

  return new Hono<Authenticated & { Bindings: HttpBindings }>().all('/:server', async (c) => {
    const { incoming, outgoing } = c.env
    const { method = '', headers } = incoming
    if (!METHODS.includes(method)) {
      c.header('allow', METHODS.join(', '))
      throw new CodedError('METHOD_NOT_ALLOWED', 'Use POST, GET or DELETE.')
    }
    const caller = c.get('caller')
    const body = method === 'POST' ? await inFlight(caller.userId, () => readBody(c)) : undefined
    const [server, account] = [c.req.param('server'), c.req.query('account')]
    await forward({ caller, server, account, method, headers, body }, outgoing)
    return RESPONSE_ALREADY_SENT
  })
}
