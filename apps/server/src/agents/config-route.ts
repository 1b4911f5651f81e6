import { AGENT_CLIENTS, agentConfig, gatewayEntries, KEY_PLACEHOLDER } from '@workbench/agent-auth'
import { allowsIntegration } from '@workbench/policy'
import { Hono } from 'hono'
import { z } from 'zod'
import type { Authenticated } from '../http/auth.ts'
import { query } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import type { Remote } from '../remote/service.ts'

const Query = z.object({ relays: z.enum(['true', 'false']).optional() })

interface Deps {
  remote: Pick<Remote, 'configEntries'>
  site: Site
}

export const configRoute = ({ remote, site }: Deps) =>
  new Hono<Authenticated>().get('/agent-config', query(Query), async (c) => {
    const { userId, policy } = c.var.caller
    const relays = c.req.valid('query').relays === 'true'
    const remotes = await remote.configEntries(userId, { relays })
    const allowed = remotes.filter(({ name }) => allowsIntegration(policy, name))
    const entries = gatewayEntries(site.publicUrl, allowed)
    const clients = AGENT_CLIENTS.map((id) => agentConfig(id, entries))
    return c.json({ clients, keyPlaceholder: KEY_PLACEHOLDER }, 200)
  })
