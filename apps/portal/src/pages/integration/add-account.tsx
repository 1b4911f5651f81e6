import { useState } from 'react'
import { ConnectPanel } from '../../connecting/connect-panel.tsx'
import type { ConnectProps } from '../../connecting/props.ts'
import { Button } from '../../ui/button.tsx'
import { TextField } from '../../ui/field.tsx'
import { Form, type FormValues } from '../../ui/form.tsx'

/** Asks for the label first, since an empty one or one in use would replace an account. */
export function AddAccount({ integration, onConnected }: Omit<ConnectProps, 'account'>) {
  const [account, setAccount] = useState<string>()
  const [error, setError] = useState<string>()

  function choose({ label: typed = '' }: FormValues) {
    const label = typed.trim().normalize()
    if (!label) setError('Enter a label, such as work.')
    else if (integration.accounts.some((it) => it.account === label)) {
      setError('You have an account with that label. Choose another.')
    } else setAccount(label)
  }

  if (account) {
    return (
      <>
        <p className="text-muted">Its label will be “{account}”.</p>
        <ConnectPanel integration={integration} account={account} onConnected={onConnected} />
      </>
    )
  }
  return (
    <Form onSubmit={choose}>
      <TextField
        name="label"
        label="Label"
        placeholder="work"
        maxLength={64}
        hint="What you and your agents call this account."
        error={error}
      />
      <Button type="submit" variant="primary">
        Continue
      </Button>
    </Form>
  )
}
