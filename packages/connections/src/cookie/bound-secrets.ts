import { createCache } from '@workbench/common'
import { secretSlots, totpSlots } from '@workbench/reconnect-runner'
import type { Vault } from '../vault/vault.ts'
import type { Settings } from './settings.ts'
import { keyOf, type SiteAccount } from './site.ts'

// What another process changes shows here within this time, as with connections.
const TTL_MS = 500

/** The passwords that recipes type, to mask, since a site may repeat its own in a page. */
export interface BoundSecrets {
  /** A user name or a TOTP seed is not among them. */
  of(site: SiteAccount): Promise<string[]>
  /** Call it when a vault entry or a binding has changed. */
  forget(): void
}

export function createBoundSecrets(settings: Settings, vault: Vault): BoundSecrets {
  const cache = createCache<string[]>({ ttlMs: TTL_MS })

  async function read(site: SiteAccount, keys: string[]) {
    const { bindings } = await settings.get(site)
    const names = keys.flatMap((key) => bindings[key] ?? [])
    // An entry that is gone or does not open must not fail a call that does not need it.
    const values = names.map((name) => vault.reveal(site.ownerId, name).catch(() => []))
    return (await Promise.all(values)).flat()
  }

  return {
    async of(site) {
      const recipe = site.auth.reconnect
      if (!recipe) return []
      const keys = () => secretSlots(recipe).filter((key) => !totpSlots(recipe).includes(key))
      return (await cache.get(keyOf(site), () => read(site, keys()))) ?? []
    },
    forget: cache.clear,
  }
}
