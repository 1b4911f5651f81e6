import { KeyRound, Timer } from 'lucide-react'
import { Fragment } from 'react'
import { Link } from 'wouter'
import { useDisplayName } from '../../access/display-name.ts'
import { Badge } from '../../ui/badge.tsx'
import { ConfirmButton } from '../../ui/confirm.tsx'
import { DialogButton } from '../../ui/dialog.tsx'
import { IconTile, Row } from '../../ui/list.tsx'
import { Time } from '../../ui/time.tsx'
import { deleteEntry, type VaultEntry } from './entries.ts'
import { EntryForm } from './entry-form.tsx'

export function EntryRow({ entry }: { entry: VaultEntry }) {
  const { name, kind, updatedAt, usedBy } = entry
  return (
    <Row
      lead={<IconTile icon={kind === 'totp' ? Timer : KeyRound} />}
      title={name}
      badges={kind === 'totp' && <Badge>TOTP seed</Badge>}
      detail={
        <>
          Saved <Time at={updatedAt} /> · <Uses of={usedBy} />
        </>
      }
    >
      <DialogButton label="Replace" aria-label={`Replace “${name}”`} title={`Replace “${name}”`}>
        {(close) => <EntryForm kind={kind} replacing={name} onSaved={close} onCancel={close} />}
      </DialogButton>
      <ConfirmButton verb="Delete" subject={`“${name}”`} action={() => deleteEntry(name)}>
        {usedBy.length > 0
          ? 'The accounts that use it stop reconnecting by themselves, until you bind another entry.'
          : 'Nothing uses it. It cannot be restored.'}
      </ConfirmButton>
    </Row>
  )
}

function Uses({ of: uses }: { of: VaultEntry['usedBy'] }) {
  const titleOf = useDisplayName()
  if (uses.length === 0) return 'Not used'
  return uses.map(({ integration, account, slot }, index) => (
    <Fragment key={`${integration}/${account}/${slot}`}>
      {index === 0 ? 'Used by ' : ', '}
      <Link href={`/integrations/${integration}`} className="link">
        {titleOf(integration)}
        {account !== 'default' && ` (${account})`}
      </Link>
    </Fragment>
  ))
}
