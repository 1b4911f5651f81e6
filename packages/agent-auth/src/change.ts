import type { Policy } from '@workbench/policy'

/** The client revoked its refresh token, or something that works once was sent again. */
export type GrantEnd = 'revoked' | 'code reused' | 'refresh token reused'

/** What happened to a key or a grant. A field that the change left alone is absent. */
export interface AgentChange {
  action:
    | `key.${'created' | 'changed' | 'revoked'}`
    | `grant.${'given' | 'refused' | 'changed' | 'revoked'}`
  name: string
  /** Its name until now. */
  was?: string
  policy?: Policy
  /** `null` for never. */
  expiresAt?: number | null
  /** Given when its client, and not its person, ended a grant. */
  cause?: GrantEnd
}
