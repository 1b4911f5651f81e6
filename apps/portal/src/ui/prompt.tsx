import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'
import { useTitle } from './page.tsx'
import { TONES, type Tone } from './tone.ts'

interface Props {
  lead?: ReactNode
  title: string
  description?: ReactNode
  children?: ReactNode
}

/** A page that asks or says one thing. */
export function Prompt({ lead, title, description, children }: Props) {
  useTitle(title)
  return (
    <div className="card mx-auto grid w-full max-w-md grid-cols-1 gap-5 p-6 sm:p-8">
      <header className="grid justify-items-center gap-1.5 text-center">
        {lead && <div className="mb-2.5">{lead}</div>}
        <h1 className="text-balance font-semibold text-xl tracking-tight">{title}</h1>
        {description && <p className="text-pretty text-muted">{description}</p>}
      </header>
      {children}
    </div>
  )
}

export function Emblem({ icon: Icon, tone = 'neutral' }: { icon: LucideIcon; tone?: Tone }) {
  return (
    <span className={`grid size-12 place-items-center rounded-full ${TONES[tone]}`}>
      <Icon className="size-5" />
    </span>
  )
}
