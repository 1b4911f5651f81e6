import { LockKeyhole, Plus } from 'lucide-react'
import { useState } from 'react'
import { DialogButton } from '../../ui/dialog.tsx'
import { Empty, List } from '../../ui/list.tsx'
import { Loaded } from '../../ui/loaded.tsx'
import { Page } from '../../ui/page.tsx'
import { Segmented } from '../../ui/segmented.tsx'
import { type EntryKind, useVault } from './entries.ts'
import { EntryForm } from './entry-form.tsx'
import { EntryRow } from './entry-row.tsx'

const KINDS = [
  { value: 'secret', label: 'Secret' },
  { value: 'totp', label: 'TOTP seed' },
] as const

export function VaultPage() {
  const add = (
    <DialogButton label="Add entry" icon={Plus} title="Add to your vault">
      {(close) => <AddEntry close={close} />}
    </DialogButton>
  )
  return (
    <Page
      title="Vault"
      description="What workbench types to log you in again. Neither you nor an agent can read it back."
      action={add}
    >
      <Loaded query={useVault()}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty icon={LockKeyhole} title="Your vault is empty">
              Add a user name, a password or a TOTP seed. Then pick it under Auto-reconnect, on the
              page of a site that you log in to.
            </Empty>
          ) : (
            <List>
              {entries.map((entry) => (
                <EntryRow key={entry.name} entry={entry} />
              ))}
            </List>
          )
        }
      </Loaded>
    </Page>
  )
}

function AddEntry({ close }: { close(): void }) {
  const [kind, setKind] = useState<EntryKind>('secret')
  return (
    <>
      <Segmented label="Kind" options={KINDS} value={kind} onChange={setKind} />
      <EntryForm kind={kind} onSaved={close} onCancel={close} />
    </>
  )
}
