import { isRecord } from '@workbench/common'
import type { StoredDefinition } from '@workbench/core'

/** The person with whom its records go. A local server may become everyone's, and must keep them. */
export const ownerIdOf = ({ owner, spec }: StoredDefinition) =>
  owner === 'everyone' || Object(spec).home ? undefined : owner.user

/**
 * A new key in the URL, or a new version in the command, gives a server a new id but the same
 * tools. So what is known of them is kept by its name, and holds while its origin stays the same.
 * A local server can change its owner too, so the id of its homes stands in for that.
 */
export const keyOf = (server: StoredDefinition) =>
  `${Object(server.spec).home ?? ownerIdOf(server) ?? ''}/${server.name}`

/** A local server has no URL, so its origin never changes. */
export const originOf = ({ kind, spec }: StoredDefinition) =>
  isRecord(spec) && typeof spec.url === 'string' ? new URL(spec.url).origin : kind
