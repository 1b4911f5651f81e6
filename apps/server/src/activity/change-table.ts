import { agentSubject, personSubject } from '@workbench/activity'
import type { Keys } from '@workbench/agent-auth'
import type { Catalog } from '@workbench/core'
import type { Users } from '@workbench/people'
import { type Approval, type Approvals, describePolicy, type Policy } from '@workbench/policy'
import type { Agents } from '../agents/service.ts'
import type { Remote } from '../remote/service.ts'
import {
  type AgentFields,
  accountOf,
  answered,
  asNoted,
  type ChangeRoute,
  editsAgent,
  ofAccount,
  ofIntegration,
  ofVaultEntry,
  savesAccount,
  sent,
} from './change-route.ts'

export interface ChangeTableDeps {
  keys: Keys
  users: Users
  agents: Pick<Agents, 'oauth'>
  remote: Remote
  approvals: Approvals
  catalog: Pick<Catalog, 'integration'>
}

/** Every route that changes something on record, and what it then says. */
export function changeTable(deps: ChangeTableDeps): Record<string, ChangeRoute> {
  const { keys, users, agents, remote, approvals, catalog } = deps
  type Before = NonNullable<ChangeRoute['before']>
  const keyName: Before = async ({ userId, id }) =>
    (await keys.list(userId)).find((key) => key.id === id)?.name
  const grantName: Before = async ({ userId, id }) =>
    (await agents.oauth.grants.get(id, userId))?.name
  const email: Before = async ({ id }) => (await users.byId(id)).email

  return {
    'POST /api/auth/apikey/:name': savesAccount('connection.saved'),
    'POST /api/auth/cookie/:name/capture': savesAccount('connection.saved'),
    'GET /api/auth/plugin/:name/callback': {
      async after({ c }) {
        const page = c.res.headers.get('location') ?? ''
        // A full URL is the provider's answer being passed on to the portal's other address.
        const outcome = page.startsWith('/') ? new URL(page, c.req.url).searchParams : undefined
        const account = outcome?.get('connected')
        if (!account) return []
        return [{ action: 'connection.saved', integration: c.req.param('name'), account }]
      },
    },
    'DELETE /api/connections/:name': ofAccount('connection.removed'),
    'PUT /api/connections/:name/default': ofAccount('connection.default'),

    'POST /api/integrations/:name/session/import': savesAccount('cookies.imported'),
    'GET /api/integrations/:name/session/export': ofAccount('cookies.exported'),
    'PUT /api/integrations/:name/session/shared': {
      async after({ c }) {
        const { shared } = await sent<{ shared: boolean }>(c)
        return [{ action: shared ? 'cookies.shared' : 'cookies.unshared', ...accountOf(c) }]
      },
    },
    'PUT /api/integrations/:name/reconnect/bindings': {
      async after({ c }) {
        const { bindings } = await answered<{ bindings: Record<string, string> }>(c)
        const pairs = Object.entries(bindings).map(([slot, entry]) => `${slot}: ${entry}`)
        return [
          { action: 'bindings.changed', subject: pairs.join('; ') || 'none', ...accountOf(c) },
        ]
      },
    },
    'POST /api/browser/reset': { after: async () => [{ action: 'browser.reset' }] },
    'PUT /api/vault/:entry': ofVaultEntry('vault.saved'),
    'DELETE /api/vault/:entry': ofVaultEntry('vault.removed'),
    'PUT /api/jots/:name/access': {
      async after({ c }) {
        const { access } = await sent<{ access: string }>(c)
        return [{ action: 'jot.shared', subject: `${c.req.param('name')} (${access})` }]
      },
    },
    'DELETE /api/jots/:name': {
      after: async ({ c }) => [{ action: 'jot.removed', subject: c.req.param('name') }],
    },

    'POST /api/keys': {
      async after({ c }) {
        const { name, policy, expiresAt } = (await answered<{ key: Required<AgentFields> }>(c)).key
        const subject = agentSubject(name, { expiresAt, note: describePolicy(policy) })
        return [{ action: 'key.created', subject }]
      },
    },
    'PATCH /api/keys/:id': editsAgent('key.changed', keyName),
    'DELETE /api/keys/:id': asNoted('key.revoked', keyName),
    'POST /api/agents/requests/:id': {
      before: async ({ id }) => (await agents.oauth.describeRequest(id)).clientName,
      async after({ c, noted: name }) {
        const { approve, policy = {} } = await sent<{ approve: boolean; policy?: Policy }>(c)
        if (!approve) return [{ action: 'grant.refused', subject: name }]
        const subject = agentSubject(name, { note: describePolicy(policy) })
        return [{ action: 'grant.given', subject }]
      },
    },
    'PATCH /api/agents/:id': editsAgent('grant.changed', grantName),
    'DELETE /api/agents/:id': asNoted('grant.revoked', grantName),
    'PUT /api/admin/ceiling': {
      after: async ({ c }) => [
        { action: 'ceiling.changed', subject: describePolicy(await sent(c)) },
      ],
    },
    'POST /api/approvals/:id': {
      before: ({ userId, id }) => approvals.status(userId, id),
      async after({ c, noted: was }) {
        // The first answer stands, so a later one changes nothing.
        if (was !== 'pending') return []
        const { status, agent, tool, integration, account } = await answered<Approval>(c)
        const action = status === 'refused' ? 'approval.refused' : 'approval.given'
        return [{ action, subject: `${tool}, for ${agent.name}`, integration, account }]
      },
    },

    'POST /api/servers': {
      async after({ c }) {
        const { name } = await answered<{ name: string }>(c)
        return [{ action: 'server.added', integration: name }]
      },
    },
    'POST /api/servers/import': {
      async after({ c }) {
        const { added } = await answered<{ added: { name: string }[] }>(c)
        return added.map(({ name }) => ({ action: 'server.added', integration: name }))
      },
    },
    'PATCH /api/servers/:name': {
      // Only the fields' names: a URL or a header may hold a token.
      async after({ c }) {
        const subject = Object.keys(await sent<object>(c)).join(', ')
        return [{ action: 'server.changed', integration: c.req.param('name'), subject }]
      },
    },
    'PUT /api/servers/:name/key': {
      after: async ({ c }) => [
        { action: 'server.changed', integration: c.req.param('name'), subject: 'key' },
      ],
    },
    'PUT /api/servers/:name/effects': {
      async after({ c }) {
        const { tool, effect } = await answered<{ tool: string; effect: string | null }>(c)
        const subject = `${tool}: ${effect ?? 'default'}`
        return [{ action: 'server.changed', integration: c.req.param('name'), subject }]
      },
    },
    'DELETE /api/servers/:name': ofIntegration('server.removed'),
    'DELETE /api/servers/:name/sign-in': ofIntegration('server.signed-out'),
    'GET /api/auth/mcp/callback': {
      async before({ c, userId }) {
        const pending = await remote.signIns.find(new URL(c.req.url).searchParams)
        if (pending?.userId !== userId) return undefined
        return (await remote.servers.list(userId)).find(({ id }) => id === pending.serverId)?.name
      },
      // The redirect is the same whether the vendor said yes or no.
      async after({ noted: name, userId, startedAt }) {
        const { accounts } = await catalog.integration({ userId, policy: {} }, name)
        const isNew = accounts.some((it) => it.kind === 'remote' && it.connectedAt >= startedAt)
        return isNew ? [{ action: 'server.signed-in', integration: name }] : []
      },
    },
    'PUT /api/admin/oauth-apps/:name': ofIntegration('oauth-app.saved'),
    'DELETE /api/admin/oauth-apps/:name': ofIntegration('oauth-app.removed'),
    'POST /api/admin/plugins/reload': { after: async () => [{ action: 'plugins.reloaded' }] },

    'POST /api/admin/users': {
      async after({ c }) {
        const { user } = await answered<{ user: { email: string; admin: boolean } }>(c)
        return [
          { action: 'person.added', subject: personSubject(user.email, { admin: user.admin }) },
        ]
      },
    },
    'PATCH /api/admin/users/:id': {
      before: email,
      after: async ({ c, noted: person }) => [
        { action: 'person.changed', subject: personSubject(person, await sent(c)) },
      ],
    },
    'POST /api/admin/users/:id/link': asNoted('person.link', email),
    'DELETE /api/admin/users/:id': asNoted('person.removed', email),
  }
}
