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
import type { Context } from './context.ts'
import { expired, notSignedIn } from './errors.ts'
import { oauthClient } from './oauth-client.ts'
import { at, type SignInRecord, type StoredSignIn, type Terms } from './record.ts'
import type { SignInStore } from './store.ts'

function tokensOf({ access, refresh, scope, expiresAt, refreshAt }: Tokens): Tokens {
  return { access, refresh, scope, expiresAt, refreshAt }
}

export const isDead = (record: SignInRecord, now: number) =>
  record.dead || (!record.refresh && isExpired(record, now))

export const slotId = ({ owner }: SignInStore, name: string) => JSON.stringify(['mcp', owner, name])

export async function revoke(context: Context, terms: Terms, tokens: Tokens): Promise<void> {
  await revokeTokens(oauthClient(terms, context), tokens)
}

/** Holds only a sign-in on the same terms, so one's refresh token never goes to another's issuer. */
function slotOf(store: SignInStore, name: string, known: StoredSignIn): TokenSlot {
  return {
    id: slotId(store, name),
    async read() {
      const record = at(await store.signIns.get(name), known.url)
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
export function createTokens(context: Context) {
  const { store, refresher, now, signInUrl } = context

  async function living(name: string, url?: string): Promise<StoredSignIn> {
    const stored = await store.signIns.get(name)
    const record = url === undefined ? stored : at(stored, url)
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
      return (await living(name, record.url)).access
    }
  }

  const fresh = (name: string, record: StoredSignIn) =>
    refreshing(name, record, (renewable) =>
      createTokenSource({ ...renewable, tokens: tokensOf(record), refresher, now }).token(),
    )

  return {
    async token(name: string, url?: string): Promise<string> {
      const cached = await store.cached(name)
      const record = url === undefined ? cached : at(cached, url)
      if (record && !record.dead && !isDue(record, now())) return record.access
      return fresh(name, await living(name, url))
    },

    async renew(name: string, stale: string, url?: string): Promise<string> {
      const record = await living(name, url)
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
