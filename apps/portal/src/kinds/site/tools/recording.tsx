import { Square } from 'lucide-react'
import { useRef } from 'react'
import { LiveView } from '../../../live/live-view.tsx'
import { WindowDialog } from '../../../live/window-dialog.tsx'
import { Button } from '../../../ui/button.tsx'

interface Props {
  title: string
  viewId: string
  onReopen(): void
  onStop(): void
  onDiscard(): void
}

const DISCARDED = 'discarded'

/** Closing it in any way but Discard stops the recording, so a stray Escape loses no work. */
export function RecordingWindow({ title, viewId, onReopen, onStop, onDiscard }: Props) {
  const dialog = useRef<HTMLDialogElement>(null)
  return (
    <WindowDialog
      dialog={dialog}
      title={`Recording a job in ${title}`}
      description="Do the job once, then press Stop. What you do here really happens on the site."
      onClose={(result) => (result === DISCARDED ? onDiscard() : onStop())}
      actions={
        <>
          <Button onClick={() => dialog.current?.close(DISCARDED)}>Discard</Button>
          <Button variant="danger" icon={Square} onClick={() => dialog.current?.close()}>
            Stop
          </Button>
        </>
      }
    >
      <LiveView key={viewId} viewId={viewId} forTyping onReopen={onReopen} />
    </WindowDialog>
  )
}
