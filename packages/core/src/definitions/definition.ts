import { type Actor, CodedError } from '@workbench/common'
import type { ApiKeyField, AuthConfig, Integration } from '@workbench/plugin-sdk'
import type { Lender } from '@workbench/policy'
import type { Logo } from '@workbench/registry'
import type { Owner, StoredDefinition } from '@workbench/store'

export type { DefinitionStore, Owner, StoredDefinition } from '@workbench/store'

/**
 * How people sign in. `remote` is an MCP server's own sign-in, which it may turn out not to need.
 * `secrets` are values that a local server is started with, entered as an API key is.
 */
export type Auth =
  AuthConfig | { type: 'remote' } | { type: 'secrets'; fields: ApiKeyField[] } | LentAuth

/** Uses the accounts of another integration, the lender, whose policy rules then hold for it too. */
export interface LentAuth extends Pick<Lender, 'name' | 'changingTools'> {
  type: 'lent'
  /** The lender's id, so that no other integration lends by taking its name. */
  id: string
}

/** What an integration says about itself, as a plugin's manifest does. */
export interface Manifest extends Omit<Integration, 'name' | 'auth'> {
  auth: Auth
  logoFile?: Logo
}

/** One integration, from a plugin's directory or from the database. A plugin's id is its name. */
export interface Definition<Spec = unknown> extends StoredDefinition<Spec>, Manifest {
  /** Who chose its addresses. Only an operator's may be private. */
  trust: 'operator' | 'member'
}

export type { Actor }

/** The command line is an admin with no id, and so owns nothing. */
export const mayManage = (actor: Pick<Actor, 'id' | 'admin'>, { owner }: { owner: Owner }) =>
  owner === 'everyone' ? actor.admin : owner.user === actor.id

export function requireAdmin(actor: Pick<Actor, 'admin'>, action: string): void {
  if (!actor.admin) throw new CodedError('NOT_ALLOWED', `Only an admin can ${action}.`)
}

export const integrationNotFound = (name: string) =>
  new CodedError(
    'INTEGRATION_NOT_FOUND',
    `No integration is named ${JSON.stringify(name.slice(0, 100))}. List the integrations to see their names.`,
  )
