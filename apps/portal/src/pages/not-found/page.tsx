import { Compass } from 'lucide-react'
import { ButtonLink } from '../../ui/button.tsx'
import { Emblem, Prompt } from '../../ui/prompt.tsx'

export function NotFoundPage() {
  return (
    <Prompt
      lead={<Emblem icon={Compass} />}
      title="There is no such page"
      description="Check the address for a missing part, or start again from Home."
    >
      <ButtonLink href="/">Go to Home</ButtonLink>
    </Prompt>
  )
}
