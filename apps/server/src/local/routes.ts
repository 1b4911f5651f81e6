import { CodedError } from '@workbench/common'
import { type CallerOf, type Definitions, mayManage } from '@workbench/core'
import { isLocal, type LocalServer, type LocalServers, shownCommand } from '@workbench/local-mcp'
import { type Context, Hono } from 'hono'
import { adminOnly, PORTAL_AGENT, portalOnly, type SignedIn } from '../http/auth.ts'

interface Deps {
  local: LocalServers
  definitions: Pick<Definitions, 'require'>
  agents: { agentById: CallerOf }
}

/** Mounted at /api/local-servers, behind authentication. Each person sees their own processes alone. */
export function localRoutes({ local, definitions, agents }: Deps) {
  async function serverOf(c: Context<SignedIn>) {
    const server = await definitions.require(c.var.caller.userId, c.req.param('name') ?? '')
    if (isLocal(server)) return server as LocalServer
    throw new CodedError('INTEGRATION_NOT_FOUND', `${server.name} is not a local server.`)
  }

  async function agentName(userId: string, agentId?: string) {
    if (agentId === PORTAL_AGENT.id) return PORTAL_AGENT.name
    return agentId && (await agents.agentById(agentId, userId))?.agent.name
  }

  return new Hono<SignedIn>()
    .use(portalOnly)
    .get('/', adminOnly, async (c) => c.json({ whyNotConfined: await local.whyNotConfined() }))
    .get('/:name', async (c) => {
      const { user } = c.var.session
      const server = await serverOf(c)
      const { processes, last } = await local.activity(user.id, server)
      const named = processes.map(async (it) => ({
        ...it,
        agent: await agentName(user.id, it.agentId),
      }))
      // Its arguments and variables may hold a key, so only whoever manages it reads them.
      const { home: _home, command, args, env, cwd, ...limits } = server.spec
      const settings = mayManage(user, server) ? { command, args, env, cwd } : undefined
      const commandLine = settings && shownCommand(server.spec)
      const mounts = limits.mounts.map(({ path, writable }) => ({ path, writable }))
      return c.json({
        ...limits,
        mounts,
        settings,
        commandLine,
        processes: await Promise.all(named),
        last,
      })
    })
    .post('/:name/stop', async (c) => {
      await local.stop(c.var.caller.userId, await serverOf(c))
      return c.json({ stopped: true })
    })
}
