import { useMutation } from '@tanstack/react-query'
import { AGENT_VIEW, type Controller } from '@workbench/browser/live'
import { AppWindow, Bot, Hand } from 'lucide-react'
import { useState } from 'react'
import { api } from '../../api/client.ts'
import { LiveView } from '../../live/live-view.tsx'
import type { BrowserStatus } from '../../live/status.ts'
import { Button } from '../../ui/button.tsx'
import { Empty } from '../../ui/list.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'

export function AgentView({ status }: { status: BrowserStatus }) {
  const [opening, setOpening] = useState(0)
  const control = useMutation({
    mutationFn: (by: Controller) => api.browser.control.$post({ json: { by } }),
  })

  // Watching would start it.
  if (!status.running) {
    return (
      <Empty icon={AppWindow} title="The browser is not open">
        It starts when an agent first opens a page, and that page appears here.
      </Empty>
    )
  }

  const isMine = status.control === 'person'
  const action = (
    <Button
      variant="primary"
      icon={isMine ? Bot : Hand}
      busy={control.isPending}
      onClick={() => control.mutate(isMine ? 'agent' : 'person')}
    >
      {isMine ? 'Hand back' : 'Take over'}
    </Button>
  )
  return (
    <div className="grid grid-cols-1 gap-3">
      <Notice
        tone={isMine ? 'warn' : 'neutral'}
        title={isMine ? 'You are in control' : 'Your agents are in control'}
        action={action}
      >
        {isMine
          ? 'Agents wait until you hand back. They keep whatever you log in to here.'
          : 'Take over to click and type.'}
      </Notice>
      <ErrorNotice error={control.error} />
      <LiveView key={opening} viewId={AGENT_VIEW} onReopen={() => setOpening(opening + 1)} />
    </div>
  )
}
