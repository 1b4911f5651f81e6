import {
  createTokenSource,
  isDue,
  isExpired,
  type Renewable,
  refreshTokens,
  revokeTokens,
  type TokenSlot,
  type Tokens,
} from '@workbench/auth-oauth'
import { codeOf, randomId } from '@workbench/common'
import { type Context, oauthClient } from './context.ts'
import { expired, notSignedIn } from './errors.ts'
import { forUrl, type SignInRecord, type StoredSignIn, type Terms } from './record.ts'
import type { SignInStore } from './store.ts'
import type { SignIns } from './types.ts'

function tokensOf({ access, refresh, scope, expiresAt, refreshAt }: Tokens): Tokens {
  return { access, refresh, scope, expiresAt, refreshAt }
}

export const isDead = (record: SignInRecord, now: number) =>
  record.dead || (!record.refresh && isExpired(record, now))

export const slotId = ({ owner }: SignInStore, name: string) => JSON.stringify(['mcp', owner, name])

export async function revoke(context: Context, terms: Terms, tokens: Tokens): Promise<void> {
  await revokeTokens(oauthClient(terms, context), tokens)
}

/** It reads as empty once the client or token URL changes, so no token goes to another issuer. */
function slotOf(store: SignInStore, name: string, known: StoredSignIn): TokenSlot {
  return {
    id: slotId(store, name),
    async read() {
      const record = forUrl(await store.signIns.get(name), known.url)
      if (record?.clientId !== known.clientId || record.tokenUrl !== known.tokenUrl) {
        return undefined
      }
      const { dead, failure, begun, reusable, revision } = record
      return { tokens: tokensOf(record), dead, failure, begun, reusable, revision }
    },
    async swap(revision, { tokens, dead = false, failure, begun, reusable }) {
      const next = { ...tokensOf(tokens), dead, failure, begun, reusable }
      const swapped = await store.signIns.update(name, (record) =>
        record.revision === revision
          ? { ...record, ...next, revision: randomId('rev') }
          : undefined,
      )
      return swapped !== undefined
    },
  }
}

/** Hands out access tokens, and keeps them fresh. */
export function createAccessTokens(
  context: Context,
): Pick<SignIns, 'token' | 'renew' | 'rejected'> {
  const { store, refresher, now, signInUrl } = context

  async function usableSignIn(name: string, url?: string): Promise<StoredSignIn> {
    const stored = await store.signIns.get(name)
    const record = url === undefined ? stored : forUrl(stored, url)
    if (!record) throw notSignedIn(name, signInUrl?.(name))
    if (isDead(record, now())) throw expired(name, signInUrl?.(name))
    return record
  }

  async function refreshing(
    name: string,
    record: StoredSignIn,
    run: (renewable: Renewable) => Promise<string>,
  ): Promise<string> {
    // The refresher reports every failure alike, but a refused address is not an outage.
    let refusal: unknown
    const refresh = (old: Tokens) =>
      refreshTokens(oauthClient(record, context), old).catch((error) => {
        if (codeOf(error) === 'HOST_NOT_ALLOWED') refusal = error
        throw error
      })
    const onOrphaned = (tokens: Tokens) => revoke(context, record, tokens)
    try {
      return await run({ slot: slotOf(store, name, record), refresh, onOrphaned })
    } catch (error) {
      if (codeOf(error) !== 'NOT_CONNECTED') throw refusal ?? error
      // It died, was signed out of, or was redone meanwhile.
      return (await usableSignIn(name, record.url)).access
    }
  }

  const fresh = (name: string, record: StoredSignIn) =>
    refreshing(name, record, (renewable) =>
      createTokenSource({ ...renewable, tokens: tokensOf(record), refresher, now }).token(),
    )

  return {
    async token(name: string, url?: string): Promise<string> {
      const cached = await store.cached(name)
      const record = url === undefined ? cached : forUrl(cached, url)
      if (record && !record.dead && !isDue(record, now())) return record.access
      return fresh(name, await usableSignIn(name, url))
    },

    async renew(name: string, stale: string, url?: string): Promise<string> {
      const record = await usableSignIn(name, url)
      if (record.access !== stale) return fresh(name, record)
      return refreshing(name, record, async (renewable) => {
        const { access } = await refresher.renew(renewable, tokensOf(record))
        return access
      })
    },

    async rejected(name: string, access: string): Promise<void> {
      await store.signIns.update(name, (record) =>
        record.access === access ? { ...record, dead: true, revision: randomId('rev') } : undefined,
      )
    },
  }
}
