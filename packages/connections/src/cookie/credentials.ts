import { type Actor, CodedError, messageOf } from '@workbench/common'
import type { Bindings } from '@workbench/reconnect-runner'
import { parseSeed } from '../vault/seed.ts'
import { type EntryKind, entryNamed, type Vault, type VaultEntry } from '../vault/vault.ts'
import type { Context } from './context.ts'
import { isPending, updatePendingLogin } from './reconnect/first-login.ts'
import { type Slot, slotsOf } from './reconnect/slots.ts'
import { isFor, NEXT_SIGN_IN, runOwnerOf } from './settings.ts'
import { nameOfId, namesOf, type SiteAccount } from './site.ts'
import { upgradedLogin } from './upgrade.ts'

const invalid = (message: string) => new CodedError('INVALID_BINDINGS', message)

export interface ListedEntry extends VaultEntry {
  usedBy: { integration: string; account: string; slot: string }[]
}

/** The vault as its owner sees it. Nothing here gives a value back. */
export interface UserVault extends Pick<Vault, 'noteCode' | 'holds'> {
  list(ownerId: string): Promise<ListedEntry[]>
  /**
   * With no `kind`, an `otpauth://` URL is a seed, and anything else keeps the entry's kind. A new
   * value ends the wait of every recipe that is bound to the entry.
   */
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
  const { definitions, vault, settings, cooldown, emit } = context

  async function list(ownerId: string) {
    const all = await Promise.all(
      (await settings.list(ownerId)).map(async (saved) => ({
        ...saved,
        integration: await nameOfId(definitions, ownerId, saved.integration),
      })),
    )
    return (await vault.list(ownerId)).map((entry) => ({
      ...entry,
      usedBy: all.flatMap(({ integration, account, bindings }) =>
        Object.keys(bindings)
          .filter((slot) => bindings[slot] === entry.name)
          .map((slot) => ({ integration, account, slot })),
      ),
    }))
  }

  const boundTo = async (ownerId: string, name: string) =>
    (await settings.list(ownerId)).filter(({ bindings }) => Object.values(bindings).includes(name))

  /**
   * A base32 seed looks like any password, so it may be stored as one. It becomes a seed here,
   * which is never typed itself, unless another account may be typing it.
   */
  async function makeSeed(site: SiteAccount, slot: Slot, name: string) {
    const value = await vault.reveal(site.ownerId, name)
    try {
      parseSeed(value)
    } catch (error) {
      throw invalid(
        `${slot.label} needs a TOTP seed, and "${name}" is not one. ${messageOf(error)}`,
      )
    }
    if ((await boundTo(site.ownerId, name)).every(isFor(site))) {
      await vault.put(site.ownerId, { name, kind: 'totp', value })
    }
  }

  return {
    list,
    noteCode: vault.noteCode,
    holds: vault.holds,

    async put(ownerId, entry, actor) {
      const old = (await vault.list(ownerId)).find(entryNamed(entry.name))
      const implied = /^\s*otpauth:/i.test(entry.value) ? 'totp' : old?.kind
      const isSame = await vault.holds(ownerId, entry)
      const stored = await vault.put(ownerId, { ...entry, kind: entry.kind ?? implied ?? 'secret' })
      await emit?.(actor, { action: 'vault.saved', entry: stored.name })
      for (const saved of isSame ? [] : await boundTo(ownerId, stored.name)) {
        await cooldown.clear(runOwnerOf(ownerId, saved), { changed: stored.name })
        await updatePendingLogin(context, { ...saved, ownerId })
      }
      return stored
    },

    async delete(ownerId, name, actor) {
      const entry = (await vault.list(ownerId)).find(entryNamed(name))
      if (!entry) throw new CodedError('VAULT_ENTRY_NOT_FOUND', 'The vault has no such entry.')
      const without = (bindings: Bindings) =>
        Object.fromEntries(Object.entries(bindings).filter(([, bound]) => bound !== entry.name))
      const users = await boundTo(ownerId, entry.name)
      await settings.changeAll(ownerId, (all) =>
        all.map((saved) => ({ ...saved, bindings: without(saved.bindings) })),
      )
      for (const saved of users) await updatePendingLogin(context, { ...saved, ownerId })
      if (await vault.delete(ownerId, name))
        await emit?.(actor, { action: 'vault.removed', entry: entry.name })
    },

    async bind(site, given, actor) {
      if (!site.auth.reconnect) throw invalid(`${site.name} has no recipe to log in with.`)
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
      for (const { slot, entry } of pairs.filter((it) => it.slot.kind !== it.entry.kind)) {
        const typed = pairs.find((it) => it.entry === entry && it.slot.kind === 'secret')
        if (typed) {
          throw invalid(`"${entry.name}" cannot be both ${typed.slot.label} and ${slot.label}.`)
        }
        await makeSeed(site, slot, entry.name)
      }
      const login = await upgradedLogin(context, site)
      const boundFor = login && !isPending(login) ? login.signIn : NEXT_SIGN_IN
      await settings.set(site, { bindings, boundFor })
      await updatePendingLogin(context, site, { add: true })
      await emit?.(actor, { action: 'bindings.changed', bindings, ...namesOf(site) })
      return bindings
    },
  }
}
