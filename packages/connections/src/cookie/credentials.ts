import { CodedError } from '@workbench/common'
import type { Bindings } from '@workbench/reconnect-runner'
import { type EntryKind, entryNamed } from '../vault/vault.ts'
import { isFor, NEXT_SIGN_IN } from './choices.ts'
import type { Context } from './context.ts'
import type { SiteAccount } from './site.ts'
import { type Slot, slotsOf } from './slots.ts'
import { upgradedLogin } from './upgrade.ts'

const invalid = (message: string) => new CodedError('INVALID_BINDINGS', message)

/** A user's vault, and which of its entries each recipe types. */
export function createCredentials(context: Context) {
  const { vault, choices } = context

  async function list(ownerId: string) {
    const all = await choices.list(ownerId)
    return (await vault.list(ownerId)).map((entry) => ({
      ...entry,
      usedBy: all.flatMap(({ integration, account, bindings }) =>
        Object.keys(bindings)
          .filter((slot) => bindings[slot] === entry.name)
          .map((slot) => ({ integration, account, slot })),
      ),
    }))
  }

  /** A bare base32 seed looks like any password, so it shows what it is only when it is bound. */
  async function makeSeed(site: SiteAccount, slot: Slot, name: string, wanted: Bindings) {
    const others = (await choices.list(site.ownerId)).filter((choice) => !isFor(site)(choice))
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

    /** With no `kind`, an `otpauth://` URL is a seed, and anything else keeps the entry's kind. */
    async put(ownerId: string, entry: { name: string; value: string; kind?: EntryKind }) {
      const old = (await vault.list(ownerId)).find(entryNamed(entry.name))
      const implied = /^\s*otpauth:/i.test(entry.value) ? 'totp' : old?.kind
      return vault.put(ownerId, { ...entry, kind: entry.kind ?? implied ?? 'secret' })
    },

    /** Also unbinds it, so that a later entry of that name is not typed unasked. */
    async delete(ownerId: string, name: string) {
      const entry = (await vault.list(ownerId)).find(entryNamed(name))
      if (!entry) throw new CodedError('VAULT_ENTRY_NOT_FOUND', 'The vault has no such entry.')
      const without = (bindings: Bindings) =>
        Object.fromEntries(Object.entries(bindings).filter(([, bound]) => bound !== entry.name))
      await choices.changeAll(ownerId, (all) =>
        all.map((choice) => ({ ...choice, bindings: without(choice.bindings) })),
      )
      await vault.delete(ownerId, name)
    },

    /** Replaces the account's bindings. A slot that is absent or empty is left unbound. */
    async bind(site: SiteAccount, given: Record<string, string | null>): Promise<Bindings> {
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
      await choices.set(site, { bindings, boundFor })
      return bindings
    },
  }
}
