import type { Change, Recorder } from '@workbench/activity'
import type { AgentChange } from '@workbench/agent-auth'
import { type Emit, type Logger, messageOf } from '@workbench/common'
import type { AccountChange, CookieChange, OAuthAppChange } from '@workbench/connections'
import type { DefinitionChange } from '@workbench/core'
import type { FileChange } from '@workbench/files'
import type { JotChange } from '@workbench/jots'
import type { ToolsChange } from '@workbench/mcp-client'
import type { PersonChange } from '@workbench/people'
import { type ApprovalChange, type CeilingChange, describePolicy } from '@workbench/policy'
import type { ScriptChange } from '@workbench/scripts'
import type { UserStore } from '@workbench/store'
import type { BlockedDomainsChange } from '../browser/blocked-domains.ts'

/** Everything that a service can emit. */
type AnyChange =
  | AccountChange
  | AgentChange
  | ApprovalChange
  | BlockedDomainsChange
  | CeilingChange
  | CookieChange
  | DefinitionChange
  | FileChange
  | JotChange
  | OAuthAppChange
  | PersonChange
  | ScriptChange
  | ToolsChange
  | { action: 'browser.reset' | 'plugins.reloaded' | 'encryption-key.rotated' }

export type EmitChange = Emit<AnyChange>

function withDetails(name: string, details: (string | false | undefined)[]): string {
  const given = details.filter(Boolean)
  return given.length > 0 ? `${name} (${given.join('; ')})` : name
}

/** Such as `laptop (was CI; write: deny)`. */
function agentSubject({ name, was = name, expiresAt, policy, cause }: AgentChange): string {
  return withDetails(name, [
    was !== name && `was ${was}`,
    expiresAt === null && 'no expiry',
    typeof expiresAt === 'number' && `expires ${new Date(expiresAt).toISOString()}`,
    policy && describePolicy(policy),
    cause === 'revoked' ? 'by itself' : cause,
  ])
}

/** Such as `ada@example.com (admin)`. */
function personSubject({ email, admin, suspended, linked }: PersonChange): string {
  return withDetails(email, [
    admin !== undefined && (admin ? 'admin' : 'member'),
    suspended !== undefined && (suspended ? 'suspended' : 'resumed'),
    linked !== undefined && (linked ? 'linked to OIDC' : 'unlinked from OIDC'),
  ])
}

/** Such as `134 of gitea_add_label and the rest of the run's, for laptop`. */
function approvalSubject({ tool, script, agentName }: ApprovalChange): string {
  const groups = script?.groups.map(({ tool, count }) => {
    const rest = script.allowRest?.includes(tool) ? " and the rest of the run's" : ''
    return `${count} of ${tool}${rest}`
  })
  return `${groups?.join('; ') ?? tool}, for ${agentName}`
}

/** What was changed, in words, where the integration and the account do not say it all. */
function subjectOf(change: AnyChange): string | undefined {
  switch (change.action) {
    case 'key.created':
    case 'key.changed':
    case 'key.revoked':
    case 'grant.given':
    case 'grant.refused':
    case 'grant.changed':
    case 'grant.revoked':
      return agentSubject(change)
    case 'person.added':
    case 'person.changed':
    case 'person.link':
    case 'person.removed':
      return personSubject(change)
    case 'ceiling.changed':
      return describePolicy(change.policy)
    case 'domains.blocked':
    case 'domains.unblocked':
      return change.domains.join(', ')
    case 'approval.given':
    case 'approval.refused':
      return approvalSubject(change)
    case 'script.stopped':
      return `${change.runId}, of ${change.agentName}`
    case 'vault.saved':
    case 'vault.removed':
      return change.entry
    case 'bindings.changed': {
      const pairs = Object.entries(change.bindings).map(([slot, entry]) => `${slot}: ${entry}`)
      return pairs.join('; ') || 'none'
    }
    case 'connection.renewed':
      return change.source === 'recipe' ? 'with its recipe' : 'with cookies from the browser'
    case 'server.changed':
    case 'server.tools-changed':
    case 'server.tools-accepted':
    case 'server.tools-shared':
      return change.what
    case 'file.uploaded':
    case 'file.removed':
      return change.file
    case 'jot.shared':
    case 'jot.uploaded':
    case 'jot.removed':
      return withDetails(change.name, [change.access])
    default:
      return undefined
  }
}

/** Only these fields are stored, so nothing else that a change carries can reach the record. */
const describe = (change: AnyChange): Change => ({
  action: change.action,
  subject: subjectOf(change),
  integration: 'integration' in change ? change.integration : undefined,
  account: 'account' in change ? change.account : undefined,
})

interface Deps {
  recorder: Pick<Recorder, 'recordChange'>
  users: Pick<UserStore, 'get'>
  log: Logger
}

/** The `emit` that every service is given. It puts each change on the activity record. */
export function recordChanges({ recorder, users, log }: Deps): EmitChange {
  /** A service that acts for a user, as an auto-reconnect does, knows only their id. */
  const emailOf = async (id: string) => (await users.get(id).catch(() => undefined))?.email

  return async (actor, change) => {
    try {
      const email = actor.email ?? (actor.id && (await emailOf(actor.id)))
      await recorder.recordChange({ ...actor, email }, describe(change))
    } catch (error) {
      // The change has been made, and its reply may hold a key that is shown only once.
      log.error({ action: change.action, reason: messageOf(error) }, 'A change was not recorded')
    }
  }
}
