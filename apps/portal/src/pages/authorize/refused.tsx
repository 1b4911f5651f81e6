import { ShieldX } from 'lucide-react'
import { useSearchParams } from 'wouter'
import type { AuthorizeError } from '../../api/server-types.ts'
import { Emblem, Prompt } from '../../ui/prompt.tsx'
import { explain } from '../../ui/text.ts'

const REFUSALS = {
  INVALID_REQUEST:
    'Its request was incomplete. Start the sign-in from the agent again, or give it an API key.',
  UNKNOWN_CLIENT:
    "workbench does not know this agent. Clear the agent's saved sign-in for workbench, then try again.",
  INVALID_CLIENT_METADATA:
    'The description that it publishes of itself is not valid. Update the agent, or give it an API key.',
  CLIENT_UNREACHABLE:
    'The site that describes this agent did not answer. Try again in a moment, or give it an API key.',
  INVALID_REDIRECT_URI:
    "It asked to send you to an address that it never registered. Clear the agent's saved sign-in for workbench, then try again.",
  RATE_LIMITED: 'Too many requests came from your address. Wait a minute, then try again.',
} satisfies Record<AuthorizeError, string>

export function AuthorizeRefusedPage() {
  const [params] = useSearchParams()
  return (
    <Prompt
      lead={<Emblem icon={ShieldX} tone="bad" />}
      title="The agent could not sign in"
      description={explain(params.get('error') ?? '', REFUSALS) ?? REFUSALS.INVALID_REQUEST}
    />
  )
}
