import { CodedError } from '@workbench/common'
import { type Caller, type IntegrationAccount, requireAllowed } from '@workbench/gateway'
import { allowsRawAccess, decide } from '@workbench/policy'
import type { Repository } from './git/clone-urls.ts'

const NEXT_STEP = 'Its user can change that in the portal.'

/** Run when a token is issued, and at each use. */
export function admitRaw({ policy }: Caller, { integration }: IntegrationAccount): void {
  requireAllowed(policy, integration)
  if (allowsRawAccess(policy, integration)) return
  throw new CodedError(
    'NOT_ALLOWED',
    `This agent has no raw access to ${integration}: that is turned off, or some of its calls there are denied or need approval. ${NEXT_STEP}`,
  )
}

/** Run when a clone URL is issued, and at each use. A fetch is a read, and a push a write. */
export function admitGit(
  { policy }: Caller,
  { integration, tool, push, approved }: Repository,
): void {
  const rule = decide(policy, {
    integration,
    tool,
    effect: push ? 'write' : 'read',
    indirect: push,
  })
  // Git cannot wait for a person, so what they approve is the URL.
  if (rule === 'allow' || (rule === 'ask' && approved)) return
  const action = push ? 'push to' : 'fetch from'
  const next = rule === 'ask' ? 'Get a new URL, for its user to approve.' : NEXT_STEP
  throw new CodedError('NOT_ALLOWED', `This agent may not ${action} ${integration}. ${next}`)
}
