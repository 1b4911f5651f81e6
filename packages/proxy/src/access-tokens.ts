import { hashToken, randomToken } from '@workbench/common'
import type { Caller } from '@workbench/core'
import type { ProxyOptions } from './options.ts'

const TTL_MS = 15 * 60_000

/** The short-lived tokens that an agent holds in place of a credential. Only their hashes are stored. */
export interface AccessTokens<Scope> {
  issue(caller: Caller, scope: Scope): Promise<{ token: string; expiresAt: number }>
  /** What the token opens, and its agent with the policy that it has now. */
  verify(token: string): Promise<{ caller: Caller; scope: Scope } | undefined>
}

/** Each `kind` is stored apart, so that a token for one door opens no other. */
export function createAccessTokens<Scope>(
  { records, callerOf, now = Date.now }: Pick<ProxyOptions, 'records' | 'callerOf' | 'now'>,
  { kind, prefix }: { kind: string; prefix: string },
): AccessTokens<Scope> {
  const issued = records<{ userId: string; agentId: string; scope: Scope }>(kind)

  return {
    async issue({ userId, agent }, scope) {
      const token = randomToken(prefix)
      const expiresAt = now() + TTL_MS
      const record = { userId, agentId: agent.id, scope }
      await issued.put(hashToken(token), record, { userId, expiresAt })
      return { token, expiresAt }
    },

    async verify(token) {
      const record = token.startsWith(prefix) ? await issued.get(hashToken(token)) : undefined
      const caller = record && (await callerOf(record.agentId, record.userId))
      return caller && { caller, scope: record.scope }
    },
  }
}
