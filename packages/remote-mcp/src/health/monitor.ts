import { setTimeout as delay } from 'node:timers/promises'
import { type Clock, CodedError, createCache, type Logger, messageOf } from '@workbench/common'
import { type Account, mayManage, type Status } from '@workbench/core'
import { parseChallenge } from '@workbench/mcp-signins'
import { hasKey } from '../servers/keys.ts'
import type { Server, Target } from '../servers/server.ts'
import type { Tokens } from '../sign-in/tokens.ts'
import { foundOpen, probeServer } from './probe.ts'
import { isSamePlace, type Place, type ServerState, type ServerStates } from './state.ts'
import { type Facts, integrationStatus, isKeyRefused, keyRefused, serverStatus } from './status.ts'

/** After a check that changed nothing, how long the same reason leads to no other. */
const QUIET_MS = 30_000
const FIRST_WAIT_MS = 1500
const PLACE_WAIT_MS = 5000
/** How often a challenge that keeps coming is stored again, to keep it recent. */
const REPEAT_MS = 60_000

/** How a server answered one request. */
export type Observation =
  /** A 2xx, which anything may send. */
  | { kind: 'answered' }
  /** A whole list of tools, which shows as much as a probe would. */
  | { kind: 'listed' }
  /** A session has opened there. */
  | { kind: 'found'; place: Place; isStateful: boolean }
  /** A reply that a working MCP server would hardly give. */
  | { kind: 'failed' }
  | { kind: 'unreachable'; message: string }
  /** A 401, or a 403 for `insufficient_scope`, with its `WWW-Authenticate`. */
  | { kind: 'challenged'; challenge: string }

/** Keeps each server's state true to its answers. */
export interface Monitor {
  /** Waits on no server. Of the accounts, one that works counts first. */
  status(target: Target, accounts: Account[]): Promise<Status>
  /** Probes with a key that is not yet stored, and rejects unless the server takes it. */
  tryKey(server: Server, userId: string): Promise<ServerState>
  /** Whether the user's requests carry a key, and the server refuses it. It asks the server. */
  refusesKey(target: Target): Promise<boolean>
  /** Probes the server now, and stores what that shows. */
  check(target: Target): Promise<void>
  place(target: Target): Promise<Place | undefined>
  /** Probes the server now, and gives its place. */
  locate(target: Target): Promise<Place | undefined>
  /** The place, for which a server that has never answered is probed. */
  findPlace(target: Target): Promise<Place | undefined>
  /** Stores what is new in it. If it disagrees with the stored state, the server is probed. */
  observed(target: Target, seen: Observation): void
  /** After a 401 or 403 to a request with no token: what to do, if the server's key is why. */
  keyRefusal(target: Target, status: number): Promise<string | undefined>
  close(): void
}

export interface MonitorOptions {
  states: ServerStates
  tokens: Pick<Tokens, 'authorizationOf'>
  isAdmin(userId: string): Promise<boolean>
  log: Pick<Logger, 'warn'>
  now?: Clock
}

export function createMonitor(options: MonitorOptions): Monitor {
  const { states, tokens, isAdmin, log, now = Date.now } = options
  const quiet = createCache<true>({ ttlMs: QUIET_MS, now: options.now })
  const firstWaits = createCache<true>({ ttlMs: QUIET_MS, now: options.now })
  /** Each user's observations of a server take turns, so that of many equal ones, one is written. */
  const queues = new Map<string, Promise<void>>()
  const keyOf = ({ userId, server }: Target) => `${userId}/${server.revision}`
  let isClosed = false

  function warn({ server }: Target, error: unknown) {
    const fields = { server: server.name, reason: messageOf(error) }
    if (!isClosed) log.warn(fields, "A remote server's status was not stored")
  }

  async function factsOf(target: Target, account: Facts['account'] = target.connection) {
    const { server, userId } = target
    const facts = { server, account, state: await states.get(target), now: now() }
    // The role costs a query, and only the advice on a refused key depends on it.
    const admin = isKeyRefused(facts) && (await isAdmin(userId))
    return { ...facts, canManage: mayManage({ id: userId, admin }, server) }
  }

  async function check(target: Target) {
    const auth = tokens.authorizationOf(target)
    const request = { server: target.server, auth, known: await states.get(target), now: now() }
    await states.update(target, await probeServer(request))
  }

  /** Never rejects. Of many requests with the same reason, one probes the server. */
  async function recheck(target: Target, reason: Observation['kind'] | 'asked') {
    const summary = (facts: Facts) => `${serverStatus(facts).state} ${facts.state.refusesProbe}`
    async function changesNothing(): Promise<true | undefined> {
      try {
        const before = summary(await factsOf(target))
        await check(target)
        return before === summary(await factsOf(target)) || undefined
      } catch (error) {
        warn(target, error)
        return true
      }
    }
    if (!isClosed) await quiet.get(`${keyOf(target)}/${reason}`, changesNothing)
  }

  /** A slow server is waited for once, and briefly. */
  async function waitForCheck(target: Target, ms: number) {
    const checked = recheck(target, 'asked')
    await firstWaits.get(`${keyOf(target)}/${ms}`, async () => {
      await Promise.race([checked, delay(ms, undefined, { ref: false })])
      return true
    })
  }

  async function store(target: Target, seen: Observation) {
    const state = await states.get(target)
    const change = changeFrom(seen, target, state, now())
    if (change) await states.update(target, change)
    // An HTTP status alone does not show that a server speaks MCP, so a probe decides.
    if (disagrees(seen, target, state)) void recheck(target, seen.kind)
  }

  const place = async (target: Target) => (await states.get(target)).place

  return {
    check,
    place,
    locate: (target) => check(target).then(() => place(target)),

    async findPlace(target) {
      const known = await place(target)
      if (known) return known
      await waitForCheck(target, PLACE_WAIT_MS)
      return place(target)
    },

    async tryKey(server, userId) {
      const auth = tokens.authorizationOf({ server, userId })
      const found = await probeServer({ server, auth, known: {}, now: now() })
      if (found.needsSignIn === false) return found
      const { code, message } = found.unreachable ?? {
        code: 'KEY_REFUSED',
        message: `${server.name} refused that key too, so it was not stored. Check it, and try again.`,
      }
      throw new CodedError(code, message)
    },

    async status(target, accounts) {
      const account = accounts.find(({ status }) => status === 'connected') ?? accounts[0]
      const status = integrationStatus(await factsOf(target, account))
      const { state } = status.health
      if (state === 'unchecked') status.checkStatus = () => waitForCheck(target, FIRST_WAIT_MS)
      if (state === 'unreachable') status.checkStatus = async () => void recheck(target, 'asked')
      return status
    },

    async refusesKey(target) {
      if (target.connection || !hasKey(target.server.spec)) return false
      await check(target)
      return serverStatus(await factsOf(target)).state === 'key_refused'
    },

    observed(target, seen) {
      const key = keyOf(target)
      const turn: Promise<void> = (queues.get(key) ?? Promise.resolve())
        .then(() => store(target, seen))
        .catch((error) => warn(target, error))
        .then(() => void (queues.get(key) === turn && queues.delete(key)))
      queues.set(key, turn)
    },

    async keyRefusal(target, status) {
      await queues.get(keyOf(target))
      // A 403 may concern one tool alone, so the key counts as refused only if a probe is too.
      if (status === 403) await recheck(target, 'challenged')
      const facts = await factsOf(target)
      return serverStatus(facts).state === 'key_refused' ? keyRefused(facts).message : undefined
    },

    close() {
      isClosed = true
    },
  }
}

/** What an observation changes in the state. Nearly always nothing, and then nothing is written. */
function changeFrom(
  seen: Observation,
  { connection }: Target,
  state: ServerState,
  now: number,
): ServerState | undefined {
  const { unreachable, challenge } = state
  if (seen.kind === 'found') {
    const { place, isStateful } = seen
    const isKnown = isSamePlace(place, state.place) && isStateful === state.isStateful
    return isKnown ? undefined : { place, isStateful }
  }
  if (seen.kind === 'unreachable') {
    const { message } = seen
    if (unreachable?.message === message) return undefined
    return { unreachable: { code: 'UPSTREAM_UNREACHABLE', message } }
  }
  const answersAgain = unreachable && { unreachable: undefined }
  if (seen.kind === 'listed') {
    return connection || isOpen(state)
      ? answersAgain
      : { ...answersAgain, ...foundOpen(state, now) }
  }
  if (seen.kind !== 'challenged') return undefined

  const { error, resourceMetadata } = parseChallenge(seen.challenge)
  // A refused token is renewed, which needs no challenge.
  if (connection && error !== 'insufficient_scope') return answersAgain
  const account = connection?.account
  const isSame = challenge?.value === seen.challenge && challenge.account === account
  if (isSame && now - challenge.at < REPEAT_MS) return answersAgain
  return {
    ...answersAgain,
    needsSignIn: true,
    offersSignIn: resourceMetadata !== undefined,
    challenge: { value: seen.challenge, at: now, account },
  }
}

const isOpen = ({ needsSignIn, openAt }: ServerState) =>
  needsSignIn === false && openAt !== undefined

function disagrees({ kind }: Observation, { server, connection }: Target, state: ServerState) {
  if (kind === 'failed') return !state.unreachable
  if (kind === 'answered') return !(connection || isOpen(state)) || state.unreachable !== undefined
  // Once a probe has been refused too, a later one can show that the key works again.
  return kind === 'challenged' && !connection && hasKey(server.spec) && !state.refusesProbe
}
