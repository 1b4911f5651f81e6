import { type Action, agentSubject, type Change } from '@workbench/activity'
import { describePolicy, type Policy } from '@workbench/policy'
import type { Context } from 'hono'

type Described = Omit<Change, 'actor' | 'door'>

export interface ChangeRoute {
  /** Notes what the request is about to change or delete, such as a key's name. Without it, nothing is recorded. */
  before?(asked: { c: Context; userId: string; id: string }): Promise<string | undefined>
  /** Runs once the route has succeeded, so its body has been checked. */
  after(done: {
    c: Context
    noted: string
    userId: string
    startedAt: number
  }): Promise<Described[]>
}

export const sent = <Body>(c: Context) => c.req.json<Body>()
export const answered = async <Body>(c: Context) => (await c.res.clone().json()) as Body

export const ofVaultEntry = (action: Action): ChangeRoute => ({
  after: async ({ c }) => [{ action, subject: c.req.param('entry') }],
})
export const ofIntegration = (action: Action): ChangeRoute => ({
  after: async ({ c }) => [{ action, integration: c.req.param('name') }],
})
export const asNoted = (action: Action, before: ChangeRoute['before']): ChangeRoute => ({
  before,
  after: async ({ noted: subject }) => [{ action, subject }],
})
export const accountOf = (c: Context) => ({
  integration: c.req.param('name'),
  account: c.req.query('account') || undefined,
})
export const ofAccount = (action: Action): ChangeRoute => ({
  after: async ({ c }) => [{ action, ...accountOf(c) }],
})
export const savesAccount = (action: Action): ChangeRoute => ({
  async after({ c }) {
    const { account } = await answered<{ account: string }>(c)
    return [{ action, integration: c.req.param('name'), account }]
  },
})

export interface AgentFields {
  name?: string
  policy?: Policy
  expiresAt?: number | null
}

export const editsAgent = (action: Action, before: ChangeRoute['before']): ChangeRoute => ({
  before,
  async after({ c, noted: was }) {
    const { name = was, policy, expiresAt } = await sent<AgentFields>(c)
    const note = policy && describePolicy(policy)
    return [{ action, subject: agentSubject(name, { was, expiresAt, note }) }]
  },
})
