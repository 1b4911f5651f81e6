import type { ReactNode } from 'react'
import { TONES, type Tone } from './tone.ts'

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  const shape = 'shrink-0 whitespace-nowrap rounded-full px-2 py-px font-medium font-sans text-xs'
  return <span className={`${shape} ${TONES[tone]}`}>{children}</span>
}
