import { useMutation } from '@tanstack/react-query'
import { Download } from 'lucide-react'
import { useId } from 'react'
import { body } from '../api/client.ts'
import { Badge } from '../ui/badge.tsx'
import { Button, pressOnce } from '../ui/button.tsx'
import { Row } from '../ui/list.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import { saveFile } from '../ui/save-file.ts'
import { type AccountProps, sessionRoute, targetOf, useReconnect } from './routes.ts'

export function SessionRows(props: AccountProps) {
  return (
    <>
      <ShareRow {...props} />
      <ExportRow {...props} />
    </>
  )
}

function AccountBadge({ integration, account }: AccountProps) {
  return integration.accounts.length > 1 && <span className="text-muted text-xs">{account}</span>
}

function ShareRow(props: AccountProps) {
  const id = useId()
  const state = useReconnect(props)
  const share = useMutation({
    mutationFn: (shared: boolean) =>
      sessionRoute.shared.$put({ ...targetOf(props), json: { shared } }),
  })
  const shared = state.data?.shared ?? false
  // A site may have been shared before it had a storage token, and that can still be turned off.
  if (state.data?.canShare === false && !shared) return null

  return (
    <Row
      title={<span id={id}>Let agents browse this site as me</span>}
      badges={
        <>
          <AccountBadge {...props} />
          {shared && <Badge tone="warn">Shared</Badge>}
        </>
      }
      detail={
        <>
          <p id={`${id}-warning`} className="max-w-xl">
            Copies this site's cookies into your agents' browser. An agent can then do anything
            there that you can, and can read some of the cookies.
          </p>
          <ErrorNotice error={share.error ?? state.error} />
        </>
      }
    >
      <button
        type="button"
        role="switch"
        aria-checked={shared}
        aria-labelledby={id}
        aria-describedby={`${id}-warning`}
        disabled={!state.data}
        {...pressOnce(() => share.mutate(!shared), share.isPending)}
        className="group h-6 w-10 rounded-full bg-edge p-0.5 disabled:opacity-50 aria-checked:bg-accent"
      >
        <span className="block size-5 rounded-full bg-white shadow-sm group-aria-checked:translate-x-4 motion-safe:transition" />
      </button>
    </Row>
  )
}

function download(name: string, value: unknown) {
  saveFile(name, new Blob([JSON.stringify(value, null, 2)], { type: 'application/json' }))
}

function ExportRow(props: AccountProps) {
  const { integration, account } = props
  const save = useMutation({
    async mutationFn() {
      const cookies = await body(sessionRoute.export.$get(targetOf(props)))
      download(`${integration.name}-${account}-cookies.json`, cookies)
    },
  })
  return (
    <Row
      title="Export the cookies"
      badges={<AccountBadge {...props} />}
      detail={
        <>
          Whoever has the file is logged in as you, until the site ends the session.
          <ErrorNotice error={save.error} />
        </>
      }
    >
      <Button
        icon={Download}
        aria-label={`Export ${account}`}
        busy={save.isPending}
        onClick={() => save.mutate()}
      >
        Export
      </Button>
    </Row>
  )
}
