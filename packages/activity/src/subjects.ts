function withDetails(name: string, details: (string | false | undefined)[]): string {
  const given = details.filter(Boolean)
  return given.length > 0 ? `${name} (${given.join('; ')})` : name
}

/** What a change did to a key or a grant. What it left alone is absent. */
export interface AgentDetails {
  /** Its name until now. */
  was?: string
  /** `null` for never. */
  expiresAt?: number | null
  /** Its policy, or why it ended, in words. */
  note?: string
}

/** Such as `laptop (was CI; write: deny)`. */
export const agentSubject = (name: string, { was = name, expiresAt, note }: AgentDetails) =>
  withDetails(name, [
    was !== name && `was ${was}`,
    expiresAt === null && 'no expiry',
    typeof expiresAt === 'number' && `expires ${new Date(expiresAt).toISOString()}`,
    note,
  ])

/** What a change did to a person. What it left alone is absent. */
export interface PersonDetails {
  admin?: boolean
  suspended?: boolean
  /** Whether they now have an identity at the OIDC provider. */
  linked?: boolean
}

/** Such as `ada@example.com (admin)`. */
export const personSubject = (email: string, { admin, suspended, linked }: PersonDetails) =>
  withDetails(email, [
    admin !== undefined && (admin ? 'admin' : 'member'),
    suspended !== undefined && (suspended ? 'suspended' : 'resumed'),
    linked !== undefined && (linked ? 'linked to OIDC' : 'unlinked from OIDC'),
  ])
