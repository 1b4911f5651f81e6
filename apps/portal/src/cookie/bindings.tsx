import { useMutation } from '@tanstack/react-query'
import { Plus } from 'lucide-react'
import { useState } from 'react'
import { body } from '../api/client.ts'
import { useVault, type VaultEntry } from '../pages/vault/entries.ts'
import { EntryForm } from '../pages/vault/entry-form.tsx'
import { Button } from '../ui/button.tsx'
import { DialogButton } from '../ui/dialog.tsx'
import { SelectField } from '../ui/field.tsx'
import { Actions } from '../ui/form.tsx'
import { Loaded } from '../ui/loaded.tsx'
import { ErrorNotice } from '../ui/notice.tsx'
import { type AccountProps, type Reconnect, reconnectRoute, targetOf } from './routes.ts'

interface Props extends AccountProps {
  state: Reconnect
  onSaved?(bindings: Reconnect['bindings']): void
}

/** Picks a vault entry for each slot. It is no form, since the dialogs in it hold forms. */
export function Bindings({ state, onSaved, ...props }: Props) {
  const { integration, account } = props
  const vault = useVault()
  const [edits, setEdits] = useState<Reconnect['bindings']>()
  const bindings = edits ?? state.bindings
  const save = useMutation({
    mutationFn: () =>
      body(reconnectRoute.bindings.$put({ ...targetOf(props), json: { bindings } })),
    onSuccess(saved) {
      setEdits(undefined)
      onSaved?.(saved.bindings)
    },
  })
  const site = [integration.displayName, ...(account === 'default' ? [] : [account])].join(' ')

  return (
    <div className="grid grid-cols-1 gap-4 p-4">
      <Loaded query={vault}>
        {(entries) => (
          <div className="grid grid-cols-1 gap-x-8 gap-y-4 empty:hidden lg:grid-cols-2">
            {state.slots.map((slot) => (
              <SlotField
                key={slot.key}
                slot={slot}
                site={site}
                entries={entries}
                value={bindings[slot.key] ?? ''}
                onChange={(name) => setEdits({ ...bindings, [slot.key]: name })}
              />
            ))}
          </div>
        )}
      </Loaded>
      <ErrorNotice error={save.error} />
      <Actions>
        <p role="status" className="text-muted">
          {edits ? 'Not saved yet' : save.isSuccess && 'Saved'}
        </p>
        <Button
          variant={edits ? 'primary' : 'plain'}
          busy={save.isPending}
          onClick={() => save.mutate()}
        >
          Save bindings
        </Button>
      </Actions>
    </div>
  )
}

interface SlotProps {
  slot: Reconnect['slots'][number]
  /** Starts the name that is offered for a new entry. */
  site: string
  entries: VaultEntry[]
  value: string
  onChange(name: string): void
}

function SlotField({ slot, site, entries, value, onChange }: SlotProps) {
  const { label, kind, secret, optional } = slot
  const optionsOf = (wanted: VaultEntry['kind']) =>
    entries
      .filter((entry) => entry.kind === wanted)
      .map(({ name }) => (
        <option key={name} value={name}>
          {name}
        </option>
      ))
  return (
    <div className="grid grid-cols-[minmax(0,1fr)_auto] items-end gap-2 [&>button]:h-9">
      <SelectField
        label={label}
        optional={optional}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      >
        <option value="">Not bound</option>
        {optionsOf(kind)}
        {kind === 'totp' && entries.some((entry) => entry.kind === 'secret') && (
          <optgroup label="Saved as a plain secret">{optionsOf('secret')}</optgroup>
        )}
      </SelectField>
      <DialogButton
        label="New"
        aria-label={`New entry for ${label}`}
        icon={Plus}
        title={`Add ${label} to your vault`}
      >
        {(close) => (
          <EntryForm
            kind={kind}
            suggestedName={`${site} ${label}`}
            visible={!secret}
            onCancel={close}
            onSaved={(name) => {
              onChange(name)
              close()
            }}
          />
        )}
      </DialogButton>
    </div>
  )
}
