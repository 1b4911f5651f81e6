import { useMutation } from '@tanstack/react-query'
import { Plus, UserRound } from 'lucide-react'
import { api } from '../../api/client.ts'
import {
  type Account,
  type Integration,
  needsConnecting,
  needsReconnect,
} from '../../api/integrations.ts'
import { ConnectPanel } from '../../connecting/connect-panel.tsx'
import { HealthNotice } from '../../connecting/health.tsx'
import { Badge } from '../../ui/badge.tsx'
import { Button } from '../../ui/button.tsx'
import { ConfirmButton } from '../../ui/confirm.tsx'
import { DialogButton } from '../../ui/dialog.tsx'
import { IconTile, List, Row } from '../../ui/list.tsx'
import { ErrorNotice } from '../../ui/notice.tsx'
import { Section } from '../../ui/page.tsx'
import { Time } from '../../ui/time.tsx'
import { AddAccount } from './add-account.tsx'

const route = api.connections[':name']
const METHODS: Record<string, string> = {
  oauth: 'Signed in',
  remote: 'Signed in',
  token: 'Personal token saved',
}

export function Accounts({ integration }: { integration: Integration }) {
  const { displayName, accounts, authType } = integration
  const panel = <ConnectPanel integration={integration} account="default" />
  if (authType === 'none' || authType === 'lent') return panel
  if (accounts.length === 0) {
    const { title, text } = introOf(integration)
    return (
      <section className="card grid grid-cols-1 gap-x-10 gap-y-4 p-5 lg:grid-cols-[2fr_3fr]">
        <div>
          <h2 className="font-semibold text-[0.9375rem]">{title}</h2>
          <p className="mt-0.5 text-muted">{text}</p>
        </div>
        <div className="self-center">{panel}</div>
      </section>
    )
  }

  const add = (
    <DialogButton label="Add account" icon={Plus} title={`Add another ${displayName} account`}>
      {(close) => <AddAccount integration={integration} onConnected={close} />}
    </DialogButton>
  )
  return (
    <Section
      title="Accounts"
      description="Agents use the default unless they name another."
      action={add}
    >
      <HealthNotice integration={integration} />
      <List>
        {accounts.map((it) => (
          <AccountRow key={it.account} integration={integration} connection={it} />
        ))}
      </List>
    </Section>
  )
}

function introOf(integration: Integration) {
  if (needsConnecting(integration)) {
    return {
      title: `Connect ${integration.displayName}`,
      text: 'The credential stays in workbench. Your agents never see it.',
    }
  }
  if (integration.connected) {
    return {
      title: 'No account needed',
      text: 'Sign in only if the service offers more to people who do. Your agents never see a key or a token.',
    }
  }
  return {
    title: 'Waiting for an answer',
    text: 'Once it answers, this page says whether you need to sign in.',
  }
}

function AccountRow({
  integration,
  connection,
}: {
  integration: Integration
  connection: Account
}) {
  const { name, displayName, accounts } = integration
  const { account, kind, isDefault, connectedAt, config } = connection
  const target = { param: { name }, query: { account } }
  const makeDefault = useMutation({ mutationFn: () => route.default.$put(target) })
  const isBroken = needsReconnect(connection)
  const newDefault =
    isDefault && accounts.length > 1
      ? ' The account that you connected longest ago becomes the default, and agents act as it from then on.'
      : ''

  return (
    <Row
      lead={<IconTile icon={UserRound} />}
      title={account}
      badges={
        <>
          {isBroken ? (
            <Badge tone="warn">Needs reconnecting</Badge>
          ) : (
            <Badge tone="good">{config.firstLogin ? 'Logs in at first use' : 'Connected'}</Badge>
          )}
          {isDefault && accounts.length > 1 && <Badge tone="info">Default</Badge>}
        </>
      }
      detail={
        <>
          {METHODS[config.authMethod ?? kind] ?? 'Saved'} <Time at={connectedAt} />
          {config.instance && ` · ${config.instance}`}
          <ErrorNotice error={makeDefault.error} />
        </>
      }
    >
      {!isDefault && (
        <Button
          variant="quiet"
          aria-label={`Make default: ${account}`}
          busy={makeDefault.isPending}
          onClick={() => makeDefault.mutate()}
        >
          Make default
        </Button>
      )}
      <DialogButton
        label="Reconnect"
        aria-label={`Reconnect ${account}`}
        variant={isBroken ? 'primary' : 'plain'}
        title={`Reconnect ${displayName}`}
        description={`This replaces the credential of “${account}”.`}
      >
        {(close) => (
          <ConnectPanel integration={integration} account={account} onConnected={close} />
        )}
      </DialogButton>
      <ConfirmButton
        verb="Disconnect"
        subject={`“${account}”`}
        action={() => route.$delete(target)}
      >
        {`workbench deletes its credential, and your agents lose this ${displayName} account.${newDefault}`}
      </ConfirmButton>
    </Row>
  )
}
