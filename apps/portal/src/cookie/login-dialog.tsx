import { useMutation } from '@tanstack/react-query'
import { useRef } from 'react'
import { LiveView } from '../live/live-view.tsx'
import { WindowDialog } from '../live/window-dialog.tsx'
import { Button } from '../ui/button.tsx'
import { ConnectError } from './connect-error.tsx'
import { type AccountProps, connectTargetOf, loginRoute } from './routes.ts'

interface Props extends AccountProps {
  viewId: string
  onReopen(): void
  onClose(captured: boolean): void
}

const CAPTURED = 'captured'

export function LoginDialog({ viewId, onReopen, onClose, ...props }: Props) {
  const dialog = useRef<HTMLDialogElement>(null)
  const capture = useMutation({
    mutationFn: (force: boolean) => loginRoute.capture.$post(connectTargetOf(props, force)),
    onSuccess: () => dialog.current?.close(CAPTURED),
  })

  return (
    <WindowDialog
      dialog={dialog}
      title={`Log in to ${props.integration.displayName}`}
      description="Once the site shows you as logged in, press Capture."
      onClose={(result) => onClose(result === CAPTURED)}
      actions={
        <>
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button variant="primary" busy={capture.isPending} onClick={() => capture.mutate(false)}>
            Capture
          </Button>
        </>
      }
    >
      <ConnectError error={capture.error} onForce={() => capture.mutate(true)} />
      <LiveView viewId={viewId} forTyping onReopen={onReopen} />
    </WindowDialog>
  )
}
