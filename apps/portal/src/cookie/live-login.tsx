import { useMutation } from '@tanstack/react-query'
import { AppWindow } from 'lucide-react'
import { body } from '../api/client.ts'
import type { ConnectProps } from '../connecting/props.ts'
import { Button } from '../ui/button.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import { LoginDialog } from './login-dialog.tsx'
import { loginRoute, targetOf } from './routes.ts'

export function LiveLogin(props: ConnectProps & { host: string }) {
  const target = targetOf(props)
  const start = useMutation({ mutationFn: () => body(loginRoute.start.$post(target)) })
  const cancel = useMutation({ mutationFn: () => loginRoute.cancel.$post(target) })

  function onClose(captured: boolean) {
    start.reset()
    if (captured) props.onConnected?.()
    else cancel.mutate()
  }

  return (
    <>
      <p className="text-muted">
        Log in to <span className="font-medium text-ink">{props.host}</span> in a browser that
        workbench runs and agents cannot see. It keeps the session, not what you type.
      </p>
      <ErrorNotice error={start.error} />
      <Button
        variant="primary"
        icon={AppWindow}
        busy={start.isPending || cancel.isPending}
        onClick={() => start.mutate()}
      >
        Open the login page
      </Button>
      {start.data && (
        <LoginDialog
          {...props}
          viewId={start.data.viewId}
          onReopen={() => start.mutate()}
          onClose={onClose}
        />
      )}
    </>
  )
}
