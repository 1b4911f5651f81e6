import { CircleAlert, CircleCheck, Info, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { TONES, type Tone } from './tone.ts'

const ICONS = {
  neutral: Info,
  info: Info,
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleAlert,
}

interface Props {
  tone?: Tone
  title?: string
  action?: ReactNode
  children?: ReactNode
}

export function Notice({ tone = 'neutral', title, action, children }: Props) {
  const Icon = ICONS[tone]
  return (
    <div
      role={tone === 'bad' ? 'alert' : 'status'}
      className={`flex flex-wrap items-center gap-3 rounded-lg px-3 py-2.5 text-left ${TONES[tone]}`}
    >
      <div className="flex grow basis-56 gap-2.5">
        <Icon className="mt-0.5" />
        <div>
          {title && <p className="font-medium">{title}</p>}
          {children && <div className="text-ink">{children}</div>}
        </div>
      </div>
      {action && <div className="text-ink">{action}</div>}
    </div>
  )
}

export function ErrorNotice({ error }: { error: Error | null }) {
  return error && <Notice tone="bad">{error.message}</Notice>
}
