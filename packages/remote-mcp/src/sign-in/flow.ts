import { createPendingSignIns } from '@workbench/auth-oauth'
import {
  type Actor,
  type Clock,
  CodedError,
  type Emit,
  isCodedError,
  type Records,
} from '@workbench/common'
import type { AccountChange } from '@workbench/connections'
import { type ConnectionRef, mayManage } from '@workbench/core'
import type { App, AppHome, SignInRecord, SignIns } from '@workbench/mcp-signins'
import type { ServerStates } from '../health/state.ts'
import { recentChallenge } from '../health/status.ts'
import type { FetchesOf } from '../servers/addresses.ts'
import { withoutKeys } from '../servers/keys.ts'
import { ownerIdOf, type Server, type StoredServer, type Target } from '../servers/server.ts'
import type { Servers } from '../servers/servers.ts'
import { requireNoKeyIn } from './consent-url.ts'
import type { SignInUrls, Tokens } from './tokens.ts'

/** As long as mcp-signins remembers an attempt. */
const PENDING_MS = 60 * 60_000
const NEEDS_SETTINGS = ['NO_REGISTRATION', 'REGISTRATION_FAILED']

export interface PendingSignIn {
  userId: string
  serverId: string
  account: string
  /** The URL of the page that the person came from. */
  returnTo: string
}

/** Sends a person to the vendor, and stores the connection when they come back. */
export interface SignInFlow {
  /** Gives the vendor's URL. Whatever stops it is stored, for the portal and for agents that wait. */
  start(server: Server, ref: ConnectionRef, returnTo: string): Promise<string>
  /** Takes a sign-in as far as the vendor's page and drops it. A real one is not disturbed. */
  dryRun(target: Target): Promise<void>
  /** The sign-in that a callback's query belongs to. */
  find(query: URLSearchParams): Promise<PendingSignIn | undefined>
  /**
   * Takes a callback in this person's browser, and rejects with BAD_STATE or OTHER_USER. If the vendor
   * refused or failed it gives nothing, and the server's health says why.
   */
  finish(person: Actor & { id: string }, query: URLSearchParams): Promise<SignedIn | undefined>
  /** Tells whoever began a sign-in, and their waiting agents, why its callback was not used. */
  fail(pending: PendingSignIn, error: CodedError): Promise<void>
  /** Deletes what is kept about the OAuth app of a server that is gone. */
  forget(server: StoredServer): Promise<void>
}

interface SignedIn {
  server: Server
  account: string
}

export interface SignInFlowOptions {
  servers: Pick<Servers, 'list'>
  states: ServerStates
  tokens: Tokens
  fetchesOf: FetchesOf
  records<T>(kind: string): Records<T>
  isAdmin(userId: string): Promise<boolean>
  urls: Pick<SignInUrls, 'page'>
  emit?: Emit<AccountChange>
  now?: Clock
}

const stateIn = (query: URLSearchParams) => query.get('state') ?? ''

/** A challenge that one account met asks for a scope on top of that account's own. */
const isFor = (account: string | undefined, challenge?: { account?: string }) =>
  (challenge?.account ?? account) === account

export function createSignInFlow(options: SignInFlowOptions): SignInFlow {
  const {
    servers,
    states,
    tokens,
    fetchesOf,
    records,
    isAdmin,
    urls,
    emit,
    now = Date.now,
  } = options
  const pending = createPendingSignIns<PendingSignIn>({
    records: records('server-sign-in'),
    ttlMs: PENDING_MS,
    now,
  })
  /** A server's OAuth app is tied, for everyone, to the authorization server of its first sign-in. */
  const appHomes = records<AppHome & { clientId: string }>('server-app-home')

  const serverOf = async ({ userId, serverId }: PendingSignIn) =>
    (await servers.list(userId)).find(({ id }) => id === serverId)

  async function appOf({ id, spec: { app } }: Server): Promise<App | undefined> {
    const home = app && (await appHomes.get(id))
    return app && home?.clientId === app.clientId ? { ...app, home } : app
  }

  async function tieApp(server: Server, { clientId, issuer, tokenUrl }: SignInRecord) {
    const app = await appOf(server)
    if (app?.clientId !== clientId || app.home) return
    await appHomes.put(server.id, { clientId, issuer, tokenUrl }, { userId: ownerIdOf(server) })
  }

  async function begin(target: Target, signIns: SignIns, account?: string): Promise<string> {
    const { server, userId } = target
    const { url, headers, issuer } = server.spec
    const state = await states.get(target)
    const recent = recentChallenge(state, now())
    const challenge = isFor(account, recent) ? recent?.value : undefined
    try {
      const app = await appOf(server)
      const attempt = await signIns.start(server.name, url, app, { headers, issuer, challenge })
      if (!mayManage({ id: userId, admin: await isAdmin(userId) }, server)) {
        await requireNoKeyIn(attempt.url, server, fetchesOf(server).encrypted)
      }
      const cleared = { signInProblem: undefined, unreachable: undefined }
      await states.update(target, { ...cleared, needsSignIn: true, startedAt: now() })
      return attempt.url
    } catch (thrown) {
      if (!isCodedError(thrown)) throw thrown
      const error = withoutKeys(thrown, server.spec)
      const { code, message } = error
      const open = { needsSignIn: false, openAt: state.openAt ?? now(), unreachable: undefined }
      await states.update(target, {
        ...(code === 'NO_SIGN_IN' && open),
        startedAt: undefined,
        signInProblem: { code, message, at: now(), account },
      })
      throw error
    }
  }

  async function fail(server: Server, { userId, account }: PendingSignIn, error: CodedError) {
    const { code, message } = withoutKeys(error, server.spec)
    await states.update(
      { server, userId },
      { signInProblem: { code, message, at: now(), account } },
    )
  }

  return {
    find: (query) => pending.peek(stateIn(query)),
    forget: async ({ id }) => void (await appHomes.delete(id)),

    async start(server, ref, returnTo) {
      const { ownerId: userId, account } = ref
      const url = await begin({ server, userId }, tokens.signInsOf(server, ref), account)
      const state = stateIn(new URL(url).searchParams)
      await pending.add(state, { userId, serverId: server.id, account, returnTo })
      return url
    },

    async dryRun(target) {
      const { server, connection } = target
      const { signInProblem, startedAt } = await states.get(target)
      // Each run may register a client with the vendor, so one that would tell nothing is skipped.
      if (!signInProblem && (connection || startedAt !== undefined)) return
      await begin(target, tokens.dryRunOf(server)).catch((error) => {
        if (!isCodedError(error) || !NEEDS_SETTINGS.includes(error.code)) throw error
        const url = urls.page(server.name)
        const message = `${error.message} The user can do that at ${url}`
        throw new CodedError(error.code, message, { details: { ...error.details, url } })
      })
    },

    async finish(person, query) {
      const userId = person.id
      // Only for the user who began it, or anyone could have a colleague sign in for them.
      const begun = await pending.claim(stateIn(query), userId)
      const { serverId, account } = begun
      const gone = new CodedError('BAD_STATE', 'That server was removed, or has a new URL.')
      const server = await serverOf(begun)
      if (!server) throw gone

      const signIns = tokens.signInsOf(server, { ownerId: userId, integration: serverId, account })
      const { state, error } = await signIns.finish(query)
      if (!(await serverOf(begun))) {
        // It went while the vendor was answering, so its removal may have missed this connection.
        await signIns.signOut(server.name)
        throw gone
      }
      if (error) await fail(server, begun, new CodedError(error.code, error.message))
      const signIn = state === 'done' && (await signIns.get(server.name))
      if (!signIn) return undefined

      await emit?.(person, { action: 'server.signed-in', integration: server.name, account })
      await tieApp(server, signIn)
      const target = { server, userId }
      await states.update(target, {
        ...(isFor(account, (await states.get(target)).challenge) && { challenge: undefined }),
        signInProblem: undefined,
        unreachable: undefined,
      })
      return { server, account }
    },

    async fail(begun, error) {
      const server = await serverOf(begun)
      if (server) await fail(server, begun, error)
    },
  }
}
