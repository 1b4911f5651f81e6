import { useMutation } from '@tanstack/react-query'
import { Check, Clock, ShieldQuestion, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useParams } from 'wouter'
import { codeOf } from '../../api/errors.ts'
import { Button, ButtonLink } from '../../ui/button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { Emblem, Prompt } from '../../ui/prompt.tsx'
import { Call } from './call.tsx'
import { type Approval, approvalRoute, useApproval } from './queries.ts'

const HEADINGS: Record<
  Approval['status'],
  { lead: ReactNode; title: string; description: string }
> = {
  pending: {
    lead: <Emblem icon={ShieldQuestion} tone="warn" />,
    title: 'Approve this call?',
    description: 'If you do, the agent can make exactly this call, once.',
  },
  approved: {
    lead: <Emblem icon={Check} tone="good" />,
    title: 'Approved',
    description: 'You can close this tab and go back to your agent.',
  },
  used: {
    lead: <Emblem icon={Check} tone="good" />,
    title: 'Approved and used',
    description: 'The call has been made. You can close this tab and go back to your agent.',
  },
  refused: {
    lead: <Emblem icon={X} />,
    title: 'Refused',
    description: 'The call will not run. You can close this tab and go back to your agent.',
  },
}

export function ApprovalPage() {
  const id = encodeURIComponent(useParams<{ id: string }>().id)
  const approval = useApproval(id)
  const answer = useMutation({
    mutationFn: (approve: boolean) => approvalRoute.$post({ param: { id }, json: { approve } }),
  })
  const answerWith = (approve: boolean) => ({
    busy: answer.isPending && answer.variables === approve,
    onClick: () => answer.mutate(approve),
  })
  const toList = <ButtonLink href="/approvals">See all approvals</ButtonLink>

  if ([approval, answer].some(({ error }) => codeOf(error) === 'APPROVAL_NOT_FOUND')) {
    return (
      <Prompt
        lead={<Emblem icon={Clock} />}
        title="This request is no longer open"
        description="It has expired, or it was made for someone else. If the call is still to be made, have your agent ask again."
      >
        {toList}
      </Prompt>
    )
  }
  return (
    <Loaded query={approval}>
      {(call) => (
        <Prompt {...HEADINGS[call.status]}>
          <Call {...call} />
          <ErrorNotice error={answer.error} />
          <p role="status" className="sr-only">
            {answer.isSuccess && HEADINGS[call.status].title}
          </p>
          {call.status === 'pending' ? (
            <div className="grid grid-cols-2 gap-2">
              <Button {...answerWith(false)}>Refuse</Button>
              <Button {...answerWith(true)} variant="primary">
                Approve
              </Button>
            </div>
          ) : (
            toList
          )}
        </Prompt>
      )}
    </Loaded>
  )
}
