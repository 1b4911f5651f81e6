import type { Records } from '@workbench/common'
import type { SignInProblem } from '@workbench/core'
import type { RemoteServer } from '../servers/store.ts'

export interface Problem {
  code: string
  message: string
}

/** What one user's requests have shown of one server. */
export interface Findings {
  /** How it answers someone who is not signed in. */
  access?: 'open' | 'sign_in'
  /** Since when a probe has found it to be an MCP server that needs no sign-in. */
  openAt?: number
  /** The last probe was refused, and not only a call. */
  refusesProbe?: boolean
  /** Its refusal named OAuth metadata. */
  offersSignIn?: boolean
  /** Why the last request got no answer. */
  unreachable?: Problem
  /** A `WWW-Authenticate` that a call met. A probe may never meet it, as with a scope for one tool. */
  challenge?: { value: string; at: number }
  signInProblem?: SignInProblem
  /** When a sign-in last got as far as the vendor's page. */
  startedAt?: number
}

export type StoredFindings = Findings & { revision: string }

/** Findings are stored, so that every replica knows them. They end when the server is changed. */
export function createFindings(records: Records<StoredFindings>) {
  const keyOf = (userId: string, server: RemoteServer) => `${userId}/${server.id}`
  const current = (stored: StoredFindings | undefined, { revision }: RemoteServer): Findings =>
    stored?.revision === revision ? stored : {}

  return {
    get: async (userId: string, server: RemoteServer) =>
      current(await records.get(keyOf(userId, server)), server),

    async merge(userId: string, server: RemoteServer, change: Findings): Promise<void> {
      const key = keyOf(userId, server)
      const { revision } = server
      if (await records.add(key, { ...change, revision }, { userId })) return
      await records.update(key, (stored) => ({ ...current(stored, server), ...change, revision }))
    },

    delete: (userId: string, server: RemoteServer) => records.delete(keyOf(userId, server)),
  }
}
