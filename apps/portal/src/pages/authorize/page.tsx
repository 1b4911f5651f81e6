import { useMutation, useQuery } from '@tanstack/react-query'
import type { InferResponseType } from 'hono/client'
import { Bot, Check, Clock, X } from 'lucide-react'
import { useParams } from 'wouter'
import { usePolicyEditor } from '../../access/editor/editor.tsx'
import { Facts } from '../../access/facts.tsx'
import { FIXED } from '../../api/cache.ts'
import { api, body } from '../../api/client.ts'
import { codeOf } from '../../api/errors.ts'
import { Button } from '../../ui/button.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { Emblem, Prompt } from '../../ui/prompt.tsx'

const route = api.agents.requests[':id']
type AgentRequest = InferResponseType<typeof route.$get>

export function AuthorizePage() {
  const id = encodeURIComponent(useParams<{ id: string }>().id)
  const request = useQuery({
    queryKey: ['agent-request', id],
    queryFn: () => body(route.$get({ param: { id } })),
    ...FIXED,
  })
  if (codeOf(request.error) === 'AGENT_REQUEST_EXPIRED') {
    return (
      <Prompt
        lead={<Emblem icon={Clock} />}
        title="This request is no longer open"
        description="It has expired or been answered. Start the sign-in from your agent again."
      />
    )
  }
  return <Loaded query={request}>{(loaded) => <Consent id={id} request={loaded} />}</Loaded>
}

function Consent({ id, request }: { id: string; request: AgentRequest }) {
  const { fields, policy, isComplete } = usePolicyEditor('grant')
  const decide = useMutation({
    async mutationFn(approve: boolean) {
      const { redirectTo } = await body(route.$post({ param: { id }, json: { approve, policy } }))
      location.assign(redirectTo)
    },
  })
  const answer = (approve: boolean) => ({
    busy: decide.isPending && decide.variables === approve,
    onClick: () => decide.mutate(approve),
  })

  // A redirect that opens an app leaves this page in place.
  if (decide.isSuccess) {
    return (
      <Prompt
        lead={decide.variables ? <Emblem icon={Check} tone="good" /> : <Emblem icon={X} />}
        title={decide.variables ? 'Access allowed' : 'Access denied'}
        description="You can close this tab and go back to your agent."
      />
    )
  }
  return (
    <Prompt
      lead={<Emblem icon={Bot} tone="info" />}
      title={`Allow ${request.clientName} to act as you?`}
      description="It could use the services that you connect to workbench. Allow it only if you just started this sign-in."
    >
      <Facts facts={factsOf(request)} />
      {fields}
      <ErrorNotice error={decide.error} />
      <div className="grid grid-cols-2 gap-2">
        <Button {...answer(false)}>Deny</Button>
        <Button {...answer(true)} variant="primary" disabled={!isComplete}>
          Allow
        </Button>
      </div>
    </Prompt>
  )
}

const factsOf = ({ clientHost, redirectHost, resource }: AgentRequest) => ({
  'Its name': clientHost ? `Published by ${clientHost}` : 'Its own claim, not verified',
  'Sends you to': redirectHost,
  'Asks for': resource,
})
