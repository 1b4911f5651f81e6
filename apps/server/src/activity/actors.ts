import type { Actor } from '@workbench/common'
import type { Context } from 'hono'
import { type Authenticated, PORTAL_AGENT } from '../http/auth.ts'

interface Person {
  id: string
  email: string
  admin: boolean
}

/** A person who has a portal session. */
export function portalActor({ id, email, admin }: Person): Required<Actor> {
  return { id, email, admin, agent: PORTAL_AGENT, door: 'portal' }
}

/** Whoever sent an authenticated request. An agent is never an admin, even if its user is. */
export function actorOf<Env extends Authenticated>(c: Context<Env>): Required<Actor> {
  const session = c.get('session')
  if (session) return portalActor(session.user)
  const { userId, email, agent } = c.get('caller')
  return { id: userId, email, admin: false, agent, door: 'api' }
}

/** A command. Its change goes in `owner`'s activity, or without one is shown to admins alone. */
export function commandActor(owner?: Pick<Person, 'id' | 'email'>): Actor {
  const agent = { id: 'cli', name: 'Command line' }
  return { id: owner?.id, email: owner?.email, admin: true, agent, door: 'cli' }
}

/** The server itself, acting for no one. */
export const SERVER: Actor = {
  admin: true,
  agent: { id: 'server', name: 'Server' },
  door: 'server',
}
