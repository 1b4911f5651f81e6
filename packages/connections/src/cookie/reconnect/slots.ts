import type { Recipe } from '@workbench/plugin-sdk'
import { type Bindings, secretSlots, totpSlots } from '@workbench/reconnect-runner'
import type { EntryKind, VaultEntry } from '../../vault/vault.ts'

/** A credential that a recipe asks for. */
export interface Slot {
  key: string
  label: string
  secret: boolean
  /** The kind of vault entry that fits it. */
  kind: EntryKind
  /** Only optional steps use it, so the recipe may run with it unbound. */
  optional: boolean
}

export function slotsOf(recipe: Recipe | undefined): Slot[] {
  if (!recipe) return []
  const required = recipe.steps.flatMap((step) =>
    'fill' in step && !step.optional ? step.value : [],
  )
  return (recipe.credentials ?? []).map(({ key, label }) => ({
    key,
    label,
    secret: secretSlots(recipe).includes(key),
    kind: totpSlots(recipe).includes(key) ? 'totp' : 'secret',
    optional: !required.some((value) => value.includes(`:${key}}}`)),
  }))
}

/** The slots that keep the recipe from running. */
export function unboundSlots(slots: Slot[], bindings: Bindings, entries: VaultEntry[]): Slot[] {
  // A seed may be stored as a plain secret, but a stored seed is never typed as one.
  const isFilled = ({ key, kind }: Slot) =>
    entries.some((it) => it.name === bindings[key] && (kind === 'totp' || it.kind === 'secret'))
  return slots.filter((slot) => !slot.optional && !isFilled(slot))
}
