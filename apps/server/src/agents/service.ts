import {
  type AgentIdentity,
  agentConfig,
  createIdentify,
  createOAuthServer,
  gatewayEntries,
  type Keys,
  type OAuthServer,
} from '@workbench/agent-auth'
import type { Egress } from '@workbench/egress'
import type { Ceiling, PolicyOf } from '@workbench/policy'
import type { Store, User } from '@workbench/store'
import type { EmitChange } from '../activity/changes.ts'
import type { Settings } from '../config/settings.ts'
import { inPortal, PORTAL_AGENT } from '../http/auth.ts'
import type { Site } from '../http/site.ts'

/** How agents sign in, and which agent is behind a request. */
export interface Agents {
  oauth: OAuthServer
  /** Whose key or access token this is, if it is good for a request to `path`. */
  callerOf(token: string, path: string): Promise<AgentIdentity | undefined>
  /** The agent that began something earlier. The answer may be up to half a second old. */
  agentById(agentId: string, userId: string): Promise<AgentIdentity | undefined>
  /** An agent's policy as it is in the database now. */
  policyOf: PolicyOf
  /** The `WWW-Authenticate` value for a request to a path or URL that was refused. */
  challenge: OAuthServer['challenge']
  /** The line that adds workbench to an agent, printed at start. */
  setupLine(): string
}

interface Deps {
  keys: Keys
  store: Pick<Store, 'grants' | 'records' | 'changes'>
  settings: Pick<Settings, 'OIDC_ISSUER'>
  site: Site
  egress: Pick<Egress, 'publicOnly'>
  ceiling: Ceiling
  emit: EmitChange
}

export function createAgents(
  { keys, store, settings, site, egress, ceiling, emit }: Deps,
  activeUser: (id: string) => Promise<User | undefined>,
): Agents {
  const oauth = createOAuthServer({
    issuer: site.publicUrl,
    aliases: site.origins,
    grants: store.grants,
    records: store.records,
    fetch: egress.publicOnly,
    emit,
  })
  // With OIDC, a user's access lapses after OIDC_REAUTH_DAYS. No row changes then, so a cache that
  // relied on the change feed would not notice.
  const changes = settings.OIDC_ISSUER ? undefined : store.changes
  const callerOf = createIdentify({ keys, oauth, activeUser, ceiling, changes })

  /** A person who tries a tool in the portal has no key or grant. */
  const orPortal = (find: typeof callerOf.byId) => async (agentId: string, userId: string) => {
    if (agentId !== PORTAL_AGENT.id) return find(agentId, userId)
    const user = await activeUser(userId)
    return user && { ...inPortal(user), policy: await ceiling.over({}) }
  }
  const policyOf: PolicyOf = async (agentId, userId) =>
    (await orPortal(callerOf.readById)(agentId, userId))?.policy

  return {
    oauth,
    callerOf,
    agentById: orPortal(callerOf.byId),
    policyOf,
    challenge: oauth.challenge,
    setupLine: () => agentConfig('claude-code', gatewayEntries(site.publicUrl)).text,
  }
}
