import type { LucideIcon } from 'lucide-react'
import type { ReactNode } from 'react'

export function List({ children }: { children: ReactNode }) {
  return <ul className="card divide-y divide-line">{children}</ul>
}

interface RowProps {
  lead?: ReactNode
  title: ReactNode
  badges?: ReactNode
  detail?: ReactNode
  /** Its buttons. */
  children?: ReactNode
}

export function Row({ lead, title, badges, detail, children }: RowProps) {
  return (
    <li className="flex flex-wrap items-center justify-end gap-x-4 gap-y-2 px-4 py-3">
      <div className="flex grow basis-52 items-center gap-3">
        {lead}
        <div>
          <div className="flex flex-wrap items-center gap-x-2 gap-y-0.5">
            <span className="font-medium">{title}</span>
            {badges}
          </div>
          {detail && <div className="mt-0.5 text-muted text-xs">{detail}</div>}
        </div>
      </div>
      {children && <div className="flex flex-wrap justify-end gap-2">{children}</div>}
    </li>
  )
}

export function IconTile({ icon: Icon }: { icon: LucideIcon }) {
  return (
    <span className="grid size-9 shrink-0 place-items-center rounded-lg border border-line bg-sunken text-muted">
      <Icon />
    </span>
  )
}

export function Empty(props: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="grid justify-items-center rounded-xl border border-edge border-dashed px-6 py-8 text-center">
      <IconTile icon={props.icon} />
      <p className="mt-3 font-medium">{props.title}</p>
      <p className="mt-0.5 max-w-sm text-muted">{props.children}</p>
    </div>
  )
}
