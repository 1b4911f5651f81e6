import type { HttpBindings } from '@hono/node-server'
import { isKeyId } from '@workbench/agent-auth'
import { CodedError } from '@workbench/common'
import { type Caller, requireAllowed } from '@workbench/core'
import type { Session } from '@workbench/people'
import { allowsManagingConnections } from '@workbench/policy'
import type { User } from '@workbench/store'
import type { Context } from 'hono'
import { createMiddleware } from 'hono/factory'
import { chargeTo } from './slow-clients.ts'

export interface Authenticated {
  Variables: { caller: Caller; session?: Session }
}

export interface SignedIn {
  Variables: { caller: Caller; session: Session }
}

/** Stands in for a key or grant when a person acts in the portal. */
export const PORTAL_AGENT = { id: 'portal', name: 'Portal' }

export const inPortal = ({ id, email }: User) => ({ userId: id, email, agent: PORTAL_AGENT })

export const bearerOf = (c: Context) =>
  /^Bearer +(\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1]

// A client's configuration sends the header empty when its variable is unset.
const tokenOf = (c: Context) => c.req.header('x-workbench-api-key') || bearerOf(c)

const incomingOf = (c: Context) => (c.env as HttpBindings).incoming

interface AgentCheck {
  callerOf(token: string, path: string): Promise<Caller | undefined>
  challenge(url: string, hadToken: boolean): string
}

interface SessionCheck {
  sessionOf(c: Context): Promise<Session | undefined>
}

/** Admits an API key or an access token. */
export const agentAuth = (agents: AgentCheck) =>
  createMiddleware<Authenticated>(async (c, next) => {
    const token = tokenOf(c)
    const caller = token && (await agents.callerOf(token, c.req.path))
    if (!caller) {
      c.header('www-authenticate', agents.challenge(c.req.url, Boolean(token)))
      throw new CodedError(
        'UNAUTHORIZED',
        token
          ? 'That key or token is unknown, expired or revoked, or its user must sign in to the portal again.'
          : 'Sign in, or send an API key as "Authorization: Bearer <key>".',
      )
    }
    c.set('caller', { checkedAt: performance.now(), ...caller })
    chargeTo(incomingOf(c), caller.userId)
    await next()
  })

/** Admits an agent or a portal session. A request that has both a token and a cookie is the agent's. */
export function agentOrPortalAuth(agents: AgentCheck, people: SessionCheck) {
  const asAgent = agentAuth(agents)
  return createMiddleware<Authenticated>(async (c, next) => {
    const session = tokenOf(c) === undefined && (await people.sessionOf(c))
    if (!session) return asAgent(c, next)
    c.set('session', session)
    c.set('caller', { ...inPortal(session.user), policy: {}, checkedAt: performance.now() })
    chargeTo(incomingOf(c), session.user.id)
    await next()
  })
}

export const portalOnly = createMiddleware<SignedIn>((c, next) => {
  if (c.var.session) return next()
  throw new CodedError(
    'NOT_ALLOWED',
    'Only a person can do this, in the portal. No key or token can.',
  )
})

export const adminOnly = createMiddleware<SignedIn>((c, next) => {
  if (c.var.session?.user.admin) return next()
  throw new CodedError('NOT_ALLOWED', 'Only an admin can do this, in the portal.')
})

export const managesConnections = createMiddleware<Authenticated>((c, next) => {
  const { session, caller } = c.var
  const isKey = isKeyId(caller.agent.id)
  if (session || allowsManagingConnections(caller.policy, { isKey })) {
    requireAllowed(caller.policy, c.req.param('name') ?? '')
    return next()
  }
  throw new CodedError('NOT_ALLOWED', 'This agent may not manage connections. Use the portal.')
})
