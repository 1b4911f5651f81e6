import { type Actor, CodedError } from '@workbench/common'
import type { Recipe } from '@workbench/plugin-sdk'
import { type Bindings, secretSlots, totpSlots } from '@workbench/reconnect-runner'
import { type EntryKind, entryNamed, type VaultEntry } from '../vault/vault.ts'
import type { Context } from './context.ts'
import { isFor, NEXT_SIGN_IN } from './settings.ts'
import { namesOf, type SiteAccount } from './site.ts'
import { upgradedLogin } from './upgrade.ts'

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
  const isFilled = ({ key, kind }: Slot) =>
    entries.some((entry) => entry.name === bindings[key] && entry.kind === kind)
  return slots.filter((slot) => !slot.optional && !isFilled(slot))
}

const invalid = (message: string) => new CodedError('INVALID_BINDINGS', message)

export interface ListedEntry extends VaultEntry {
  usedBy: { integration: string; account: string; slot: string }[]
}

/** The vault as its owner sees it. Nothing here gives a value back. */
export interface UserVault {
  list(ownerId: string): Promise<ListedEntry[]>
  /** With no `kind`, an `otpauth://` URL is a seed, and anything else keeps the entry's kind. */
  put(
    ownerId: string,
    entry: { name: string; value: string; kind?: EntryKind },
    actor: Actor,
  ): Promise<VaultEntry>
  /** Also unbinds it, so that a later entry of that name is not typed unasked. */
  delete(ownerId: string, name: string, actor: Actor): Promise<void>
}

/** A user's vault, and which of its entries each recipe types. */
interface Credentials extends UserVault {
  /** Replaces the account's bindings. A slot that is absent or empty is left unbound. */
  bind(site: SiteAccount, given: Record<string, string | null>, actor: Actor): Promise<Bindings>
}

export function createCredentials(context: Context): Credentials {
  const { vault, settings, emit } = context

  async function list(ownerId: string) {
    const all = await settings.list(ownerId)
    return (await vault.list(ownerId)).map((entry) => ({
      ...entry,
      usedBy: all.flatMap(({ integration, account, bindings }) =>
        Object.keys(bindings)
          .filter((slot) => bindings[slot] === entry.name)
          .map((slot) => ({ integration, account, slot })),
      ),
    }))
  }

  /** A base32 seed looks like any password, so it is stored as one until it is bound to a TOTP slot. */
  async function makeSeed(site: SiteAccount, slot: Slot, name: string, wanted: Bindings) {
    const others = (await settings.list(site.ownerId)).filter((saved) => !isFor(site)(saved))
    const uses = [wanted, ...others.map(({ bindings }) => bindings)].flatMap(Object.values)
    if (uses.filter((used) => used === name).length > 1) {
      throw invalid(`${slot.label} needs a TOTP seed, and "${name}" is in use as a plain secret.`)
    }
    const value = await vault.reveal(site.ownerId, name)
    await vault.put(site.ownerId, { name, kind: 'totp', value }).catch(() => {
      throw invalid(`${slot.label} needs a TOTP seed, and "${name}" is not one.`)
    })
  }

  return {
    list,

    async put(ownerId, entry, actor) {
      const old = (await vault.list(ownerId)).find(entryNamed(entry.name))
      const implied = /^\s*otpauth:/i.test(entry.value) ? 'totp' : old?.kind
      const stored = await vault.put(ownerId, { ...entry, kind: entry.kind ?? implied ?? 'secret' })
      await emit?.(actor, { action: 'vault.saved', entry: stored.name })
      return stored
    },

    async delete(ownerId, name, actor) {
      const entry = (await vault.list(ownerId)).find(entryNamed(name))
      if (!entry) throw new CodedError('VAULT_ENTRY_NOT_FOUND', 'The vault has no such entry.')
      const without = (bindings: Bindings) =>
        Object.fromEntries(Object.entries(bindings).filter(([, bound]) => bound !== entry.name))
      await settings.changeAll(ownerId, (all) =>
        all.map((saved) => ({ ...saved, bindings: without(saved.bindings) })),
      )
      if (await vault.delete(ownerId, name))
        await emit?.(actor, { action: 'vault.removed', entry: entry.name })
    },

    async bind(site, given, actor) {
      if (!site.auth.reconnect) throw invalid(`${site.integration} has no recipe to log in with.`)
      const slots = slotsOf(site.auth.reconnect)
      const entries = await vault.list(site.ownerId)

      const pairs = Object.entries(given).flatMap(([key, name]) => {
        const slot = slots.find((it) => it.key === key)
        const keys = slots.map((it) => it.key).join(', ') || 'none'
        if (!slot) throw invalid(`"${key.slice(0, 64)}" is not a slot. The slots are: ${keys}.`)
        if (!name) return []
        const entry = entries.find(entryNamed(name))
        // The name is not quoted: someone may have given the secret itself in its place.
        if (!entry) throw invalid(`${slot.label}: the vault has no such entry. Add it first.`)
        if (entry.kind === 'totp' && slot.kind !== 'totp') {
          throw invalid(`${slot.label} cannot take "${entry.name}", which is a TOTP seed.`)
        }
        return { slot, entry }
      })

      const bindings = Object.fromEntries(pairs.map(({ slot, entry }) => [slot.key, entry.name]))
      for (const { slot, entry } of pairs) {
        if (slot.kind !== entry.kind) await makeSeed(site, slot, entry.name, bindings)
      }
      const boundFor = (await upgradedLogin(context, site))?.signIn ?? NEXT_SIGN_IN
      await settings.set(site, { bindings, boundFor })
      await emit?.(actor, { action: 'bindings.changed', bindings, ...namesOf(site) })
      return bindings
    },
  }
}
