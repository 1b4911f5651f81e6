import { useMutation } from '@tanstack/react-query'
import { useState } from 'react'
import { api } from '../../api/client.ts'
import { needsReconnect } from '../../api/integrations.ts'
import { ConnectPanel } from '../../connecting/connect-panel.tsx'
import { LabelForm } from '../../connecting/label-form.tsx'
import type { ConnectProps } from '../../connecting/props.ts'
import { Button } from '../../ui/button.tsx'
import { ErrorNotice, Notice } from '../../ui/notice.tsx'

/** Connects the account that a link names. If that would replace a working one, it asks first. */
export function Choice({ id, integration, account }: ConnectProps & { id: string }) {
  const { displayName, accounts } = integration
  // Read once, so that a sign-in made on this page does not bring the question up.
  const [works] = useState(accounts.some((it) => it.account === account && !needsReconnect(it)))
  const [choice, setChoice] = useState<'add' | 'replace'>()
  const add = useMutation({
    mutationFn: (label: string) =>
      api.connect[':id'].account.$put({ param: { id }, json: { account: label } }),
  })

  const panel = <ConnectPanel integration={integration} account={account} />
  if (!works) {
    const isBroken = accounts.some((it) => it.account === account && needsReconnect(it))
    return (
      <>
        {isBroken && (
          <Notice tone="warn" title={`“${account}” needs reconnecting`}>
            {displayName} no longer accepts its credential. Connect the same account again, since
            your agents act as whoever signs in here.
          </Notice>
        )}
        {panel}
      </>
    )
  }
  const back = (
    <Button variant="quiet" onClick={() => setChoice(undefined)}>
      Back
    </Button>
  )
  if (choice === 'add') {
    return (
      <div className="grid grid-cols-1 gap-2">
        <LabelForm integration={integration} busy={add.isPending} onChosen={add.mutate} />
        <ErrorNotice error={add.error} />
        {back}
      </div>
    )
  }
  return (
    <>
      <Notice tone="warn" title={`“${account}” is already connected`}>
        Replacing its sign-in changes whom your agents act as in {displayName}.
      </Notice>
      <div className="grid grid-cols-1 gap-2">
        {choice ? (
          <>
            {panel}
            {back}
          </>
        ) : (
          <>
            <Button variant="primary" onClick={() => setChoice('add')}>
              Add another account
            </Button>
            <Button onClick={() => setChoice('replace')}>Replace it</Button>
          </>
        )}
      </div>
    </>
  )
}
