import { setTimeout as delay } from 'node:timers/promises'
import { CodedError, createMask } from '@workbench/common'
import {
  changeNotices,
  clientFailure,
  type Link,
  type SessionHost,
  stateLostWarning,
} from '@workbench/mcp-client'
import { isSamePlace, type Place } from '../health/state.ts'
import type { SavedSession, SavedSessions } from '../saved-sessions.ts'
import { send } from '../send.ts'
import { looksLikeSse } from '../servers/addresses.ts'
import type { Sender } from '../upstream.ts'
import { checkSession } from './forgotten.ts'
import { openHttpSession } from './http-session.ts'
import { openSseSession } from './sse-session.ts'
import { CALL_HEADER, type Opened, type Wire } from './wire.ts'

const CONNECT_TIMEOUT_MS = 30_000
const GOODBYE_MS = 1000
const TOKENS_KEPT = 8
/** An SSE session holds a socket, so one that lists and will hear of no change soon ends. */
const SSE_LISTING_IDLE_MS = 5000
/** After these, the server may well answer at a nearby address or in the other transport. */
const MAYBE_MISPLACED = ['UPSTREAM_ERROR', 'REDIRECT_REFUSED', 'TIMEOUT']

export interface LinkOptions {
  /** The newest sender, since its token may have changed. */
  senderOf(): Sender
  saved: SavedSessions
  /** How long an agent's unused session stays open, if the server keeps state for it. */
  statefulIdleMs: number
  /** Whether the session is being left for another process, as when this one stops. */
  isLeft(): boolean
}

export async function openLink(host: SessionHost, options: LinkOptions): Promise<Link> {
  const { senderOf } = options
  const { name, agentId } = host.upstream
  const readings: Wire['readings'] = new Map()
  let calls = 0
  /** The last few that were sent, which the server must not echo. */
  let tokens: string[] = []
  const secrets = () => [...tokens, ...senderOf().keys]
  const coded = (thrown: unknown) => clientFailure(name, thrown, createMask(secrets()).text)

  function onToken(token: string) {
    if (!tokens.includes(token)) tokens = [token, ...tokens].slice(0, TOKENS_KEPT)
  }

  function wireTo({ url = senderOf().url }: Place): Wire {
    const by =
      (sender: () => Sender): Wire['send'] =>
      (request) =>
        send(sender(), Object.assign({ url, onToken }, request))
    return {
      name,
      url,
      host,
      readings,
      send: by(agentId ? senderOf : () => withoutProbe(senderOf())),
      sendOptional: by(() => withoutVerdicts(senderOf())),
    }
  }

  function failed(thrown: unknown) {
    const error = coded(thrown)
    const { status, rpcCode } = error.details
    const isGarbled = error !== thrown && error.code === 'UPSTREAM_ERROR' && !status && !rpcCode
    if (isGarbled) senderOf().observed({ kind: 'failed' })
    return error
  }

  async function openAt(place: Place) {
    const wire = wireTo(place)
    const saved = agentId ? await options.saved.of(host.upstream) : undefined
    const earlier = place.isSse ? undefined : saved?.resumable
    const session = await (place.isSse
      ? openSseSession(wire, CONNECT_TIMEOUT_MS)
      : openHttpSession(wire, CONNECT_TIMEOUT_MS, earlier))
    let isKept = false
    try {
      isKept = !saved || earlier !== undefined || (await saved.save(session))
    } finally {
      if (!isKept) await end(session)
    }
    return isKept ? { place, wire, session, saved, isResumed: earlier !== undefined } : undefined
  }

  /** Of two processes that open an agent's session at once, one joins the other's. */
  async function open(place: Place) {
    for (;;) {
      const opened = await openAt(place).catch((thrown) => Promise.reject(failed(thrown)))
      if (opened) return opened
    }
  }

  const guess = (await senderOf().place()) ?? { isSse: looksLikeSse(senderOf().url) }
  const { place, wire, session, saved, isResumed } = await open(guess).catch(async (error) => {
    const isMisplaced = MAYBE_MISPLACED.includes(error.code) && !host.signal.aborted
    const found = isMisplaced ? await senderOf().locate() : undefined
    if (!found || isSamePlace(found, guess)) throw error
    return open(found)
  })
  const { client } = session
  if (!isResumed) senderOf().observed({ kind: 'found', place, isStateful: session.isStateful })

  function idleMs() {
    if (agentId) return session.isStateful ? options.statefulIdleMs : undefined
    if (!place.isSse || changeNotices(client).length > 0) return undefined
    return Math.min(SSE_LISTING_IDLE_MS, host.upstream.idleMs)
  }

  return {
    client,
    secrets,
    isResumed,
    idleMs: idleMs(),

    takeStateLost() {
      if (!saved?.isUntold()) return false
      saved.told()
      return true
    },

    reading(how, request) {
      saved?.used()
      const id = String(calls++)
      readings.set(id, how)
      return request({ [CALL_HEADER]: id }).finally(() => readings.delete(id))
    },

    async failure(thrown) {
      const dropped = session.dropped?.()
      if (dropped) return { error: coded(dropped) }
      const verdict = await checkSession(wire, client, thrown)
      if (verdict.isForgotten) await saved?.forgotten()
      return { error: withLossNoted(failed(thrown), name, saved), ...verdict }
    },

    async close() {
      const isLeft = saved && session.resumable && options.isLeft()
      const isOurs = !isLeft && (await saved?.release().catch(() => false)) !== false
      await (isOurs ? end(session) : client.close())
    },
  }
}

async function end({ end, client }: Opened) {
  await Promise.race([end?.().catch(() => {}), delay(GOODBYE_MS, undefined, { ref: false })])
  await client.close()
}

/** A server's complaint may well come from the state that it has lost. */
function withLossNoted(error: CodedError, name: string, saved?: SavedSession): CodedError {
  if (!saved?.isUntold() || error.details.rpcCode === undefined) return error
  const warnings = [error.details.warnings ?? [], stateLostWarning(name)].flat()
  return new CodedError(error.code, error.message, { details: { ...error.details, warnings } })
}

/** A mere 2xx to a listing would have the server probed, which would fetch the whole list again. */
const withoutProbe = (sender: Sender): Sender => ({
  ...sender,
  observed: (seen) => seen.kind === 'answered' || sender.observed(seen),
})

const withoutVerdicts = (sender: Sender): Sender => ({
  ...sender,
  keyRefusal: undefined,
  rejected: async () => {},
  observed() {},
})
