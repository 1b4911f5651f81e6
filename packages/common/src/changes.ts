/** Who makes a change, and by which way they came in. It is plain data, so it can go to another replica. */
export interface Actor {
  /** The user's id. Absent when a command, or the server, changes something that is everyone's. */
  id?: string
  email?: string
  admin: boolean
  /** The key or grant that was used, or a stand-in such as the portal or the command line. */
  agent: { id: string; name: string }
  door: 'portal' | 'api' | 'cli' | 'server'
}

/**
 * A service awaits this right after it has stored a change. It resolves once the change is on
 * record, and never rejects. A change holds no secret.
 */
export type Emit<Change extends { action: string }> = (
  actor: Actor,
  change: Change,
) => Promise<void>
