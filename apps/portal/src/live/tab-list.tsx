import type { LiveTab } from '@workbench/browser/live'
import { X } from 'lucide-react'
import { useEffect, useRef } from 'react'
import { Button, pressOnce } from '../ui/button.tsx'
import type { TabsState } from './use-view.ts'

interface Props extends TabsState {
  /** With no id, the view follows the agents again. */
  onShow(id?: number): void
  /** Without it, tabs can only be watched. */
  onClose?(id: number): void
}

const titleOf = ({ title, url }: LiveTab) => title || url || 'New tab'

export function TabList({ tabs, shown, pinned, onShow, onClose }: Props) {
  const list = useRef<HTMLUListElement>(null)

  // `scrollIntoView` would also scroll the portal, each time an agent changes tabs.
  useEffect(() => {
    const item = list.current?.querySelector<HTMLElement>(`[data-tab="${shown}"]`)
    if (item) list.current?.scrollTo({ left: item.offsetLeft - item.offsetWidth / 2 })
  }, [shown])

  return (
    <div className="flex items-center gap-1 px-1.5 pt-1.5">
      <ul ref={list} aria-label="Tabs" className="relative flex min-w-0 grow gap-1 overflow-x-auto">
        {tabs.map((tab) => (
          <li
            key={tab.id}
            data-tab={tab.id}
            className={`flex min-w-32 max-w-56 items-center rounded-lg border ${tab.id === shown ? 'border-edge bg-surface' : 'border-transparent text-muted hover:bg-line'}`}
          >
            <button
              type="button"
              aria-current={tab.id === shown}
              title={tab.url}
              onClick={() => onShow(tab.id)}
              className="-outline-offset-2 min-h-8 min-w-0 grow rounded-lg px-2.5 py-0.5 text-left"
            >
              <span className="block truncate">{titleOf(tab)}</span>{' '}
              {tab.agent && <span className="block truncate text-muted text-xs">{tab.agent}</span>}
            </button>
            {onClose && tab.closable && (
              <button
                type="button"
                aria-label={`Close ${titleOf(tab)}`}
                title="Close"
                {...pressOnce(() => onClose(tab.id))}
                className="-outline-offset-2 grid size-8 shrink-0 place-items-center rounded-lg text-muted hover:bg-line hover:text-ink"
              >
                <X className="size-3.5" />
              </button>
            )}
          </li>
        ))}
      </ul>
      {pinned && !onClose && <Button onClick={() => onShow()}>Follow agents</Button>}
    </div>
  )
}
