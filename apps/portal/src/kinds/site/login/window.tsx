import { useMutation } from '@tanstack/react-query'
import { useRef } from 'react'
import { body } from '../../../api/client.ts'
import { ConnectError } from '../../../cookie/connect-error.tsx'
import { LiveView } from '../../../live/live-view.tsx'
import { WindowDialog } from '../../../live/window-dialog.tsx'
import { Button } from '../../../ui/button.tsx'
import { Notice } from '../../../ui/notice.tsx'
import { Working } from '../../../ui/working.tsx'
import type { LoginRequest } from '../open-window.ts'
import { type Connected, loginRoute, type Progress, targetOf } from './routes.ts'

interface Props {
  login: LoginRequest
  title: string
  progress?: Progress
  error: Error | null
  onOpen(): void
  onConnected(result: Connected): void
  onClose(): void
}

export function LoginWindow({
  login,
  title,
  progress,
  error,
  onOpen,
  onConnected,
  onClose,
}: Props) {
  const dialog = useRef<HTMLDialogElement>(null)
  const finish = useMutation({
    mutationFn: (force: boolean) =>
      body(loginRoute.finish.$post({ ...targetOf(login), json: { force } })),
    onSuccess: (result) => result.state === 'connected' && onConnected(result),
  })
  const open = progress && 'viewId' in progress ? progress : undefined
  const isChecking = finish.isPending || progress?.state === 'checking'
  const hasEnded = progress?.state === 'none'
  const again = <Button onClick={onOpen}>Open the login page</Button>

  return (
    <WindowDialog
      dialog={dialog}
      title={`Log in to ${title}`}
      description={
        <span role="status">
          {isChecking
            ? 'Checking whether you are in…'
            : 'Log in as you always do. workbench notices when you are in.'}
        </span>
      }
      onClose={onClose}
      actions={
        <>
          <Button onClick={() => dialog.current?.close()}>Cancel</Button>
          <Button disabled={!open} busy={finish.isPending} onClick={() => finish.mutate(false)}>
            I am logged in
          </Button>
        </>
      }
    >
      {open && (
        <ConnectError
          label="Store it anyway"
          error={finish.error}
          onForce={() => finish.mutate(true)}
        />
      )}
      {error && (
        <Notice tone="bad" action={!open && again}>
          {error.message}
        </Notice>
      )}
      {hasEnded && !error && (
        <Notice tone="warn" title="The window has closed" action={again}>
          workbench kept nothing that you typed in it.
        </Notice>
      )}
      {open && <LiveView key={open.viewId} viewId={open.viewId} forTyping onReopen={onOpen} />}
      {!progress && !error && <Working text="Opening the site." />}
    </WindowDialog>
  )
}
