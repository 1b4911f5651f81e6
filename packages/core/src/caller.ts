import type { EffectivePolicy } from '@workbench/policy'
import type { Offers } from './call/agent-line.ts'

/** An agent acting for a user, after it has been authenticated. */
export interface Caller {
  userId: string
  email: string
  /** The key, grant or portal session that the request came with. */
  agent: { id: string; name: string }
  policy: EffectivePolicy
  /** Given by a door that can put questions to the agent's client. */
  offers?: Offers
  /** When it was authenticated, by `performance.now()`. Without it, the start of its call counts. */
  checkedAt?: number
}
