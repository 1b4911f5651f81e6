import type { Policy } from '../../api/agents.ts'

/** Whose policy is being edited. */
export type Subject = 'key' | 'grant' | 'ceiling'

/** Each part of the editor changes its own field of the policy, and hands the rest back as it was. */
export interface PartProps {
  subject: Subject
  policy: Policy
  /** Empty while the ceiling itself is edited. */
  ceiling: Policy
  onChange(policy: Policy): void
}
