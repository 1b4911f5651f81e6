import { visible } from '@workbench/policy/visible'
import { useDisplayName } from '../../access/display-name.ts'
import { Facts } from '../../access/facts.tsx'
import { Notice } from '../../ui/notice.tsx'
import type { Approval } from './queries.ts'

/** Everything that the approval of a raw token covers. */
export function RawWrite({ agent, rawWrite = [], status }: Approval) {
  const displayName = useDisplayName()
  const accounts = rawWrite.map(({ integration, account }) =>
    visible(account ? `${displayName(integration)} (${account})` : displayName(integration)),
  )
  const facts = {
    Agent: visible(agent.name),
    Accounts: accounts.join(', '),
    'It can': 'Read, create, change and delete',
    'How often': 'Any number of requests',
    'How long': '15 minutes',
  }
  return (
    <>
      <Facts facts={facts} />
      {status === 'pending' && (
        <Notice tone="warn">
          You will not be asked about each request. The integrations that come with workbench refuse
          requests that make keys, but another plugin may not. To end this early, revoke the agent.
        </Notice>
      )}
    </>
  )
}
