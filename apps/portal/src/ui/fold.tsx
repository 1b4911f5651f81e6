import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'

export function Fold(props: { title: string; open?: boolean; children: ReactNode }) {
  return (
    <details open={props.open} className="group rounded-lg border border-line">
      <summary className="flex cursor-pointer list-none items-center gap-1.5 rounded-lg px-3 py-2 font-medium">
        <ChevronRight className="text-muted group-open:rotate-90" />
        {props.title}
      </summary>
      <div className="grid grid-cols-1 gap-4 px-3 pt-1 pb-3">{props.children}</div>
    </details>
  )
}
