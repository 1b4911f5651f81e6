import type { Integration } from '../api/integrations.ts'

export interface ConnectProps {
  integration: Integration
  /** The label of the account to make, or to sign in anew. */
  account: string
  /** Not called after a provider's consent page, which comes back to this page with a new load. */
  onConnected?(): void
}
