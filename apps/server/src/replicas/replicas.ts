import {
  type Clock,
  CodedError,
  isCodedError,
  type Logger,
  type Records,
  randomId,
} from '@workbench/common'
import { createClaims } from './claims.ts'
import { createEnvelopes } from './envelopes.ts'
import { post } from './post.ts'
import { joinRoster } from './roster.ts'
import { createRouter, unanswered, undelivered } from './router.ts'
import { createTenures, type Resource } from './tenures.ts'

/** Where a replica serves `answer`. */
export const CALL_PATH = '/internal/call'

export interface ReplicasOptions {
  records<T>(kind: string): Records<T>
  /** Where other replicas reach this one. Without it, nothing is forwarded either way. */
  url?: string
  resource: Resource
  log: Logger
  /** How long a dead replica's leases outlast it. */
  ttlMs?: number
  now?: Clock
}

export interface ForUser {
  userId: string
}

export type Work<Input, Output> = (input: Input, signal?: AbortSignal) => Promise<Output>

interface Call {
  name: string
  input: ForUser
  replyTo: string
}

type Reply = { value: unknown } | { error: Pick<CodedError, 'code' | 'message' | 'details'> }

export type Replicas = ReturnType<typeof createReplicas>

export function createReplicas(options: ReplicasOptions) {
  const { records, url, resource, log, ttlMs = 6000, now = Date.now } = options
  const self = { id: randomId('replica'), url }
  const claims = createClaims({ records: records('browser-lease'), self, ttlMs, now })
  const tenures = createTenures({ claims, resource, renewEveryMs: ttlMs / 4, log, now })
  const route = createRouter({ claims, tenures, self, ttlMs })
  const envelopes = createEnvelopes({ records: records('replica-secret'), now })
  const roster = url ? joinRoster({ records: records('replicas'), url, log, now }) : undefined
  const works = new Map<string, Work<ForUser, unknown>>()

  /** Forwarded work runs here or is refused. It is never passed on, so it cannot loop. */
  async function asHolder<T>(userId: string, work: () => Promise<T>): Promise<T> {
    const done = tenures.has(userId) && (await tenures.hold(userId, work))
    if (!done) throw undelivered('The browser has moved to another replica. Try again.')
    return done.value
  }

  async function perform({ name, input }: Call, signal: AbortSignal): Promise<Reply> {
    try {
      const work = works.get(name)
      if (!work) throw undelivered('The replicas run different versions. Try again shortly.')
      return { value: await asHolder(input.userId, () => work(input, signal)) }
    } catch (thrown) {
      const error = signal.aborted ? new CodedError('CANCELLED', 'The caller hung up.') : thrown
      if (!isCodedError(error)) throw error
      return { error: { code: error.code, message: error.message, details: error.details } }
    }
  }

  return {
    route,
    asHolder,
    holds: tenures.has,
    /** Seals `content` for the replica with that id. */
    seal: envelopes.seal,
    /** Throws `UNAUTHORIZED` unless a replica has just sealed it for this one. */
    open: <T>(envelope: string) => envelopes.open<T>(self.id, envelope),

    /**
     * Gives a function that runs `work` on the replica that holds the user's lease. Every replica
     * declares it under the same `name`. Its input and output are JSON.
     */
    atOwner<Input extends ForUser, Output>(
      name: string,
      work: Work<Input, Output>,
      { readOnly = false } = {},
    ): Work<Input, Output> {
      works.set(name, work as Work<ForUser, unknown>)
      return (input, signal) =>
        route(input.userId, {
          readOnly,
          signal,
          here: () => work(input, signal),
          async there(holder, signal) {
            const call: Call = { name, input, replyTo: randomId('call') }
            const sealed = {
              ticket: await envelopes.seal(holder.id, null),
              body: await envelopes.seal(holder.id, call),
            }
            const answer = await post(new URL(CALL_PATH, holder.url), sealed, signal)
            const reply = await envelopes.open<Reply>(call.replyTo, answer).catch((cause) => {
              throw unanswered(cause)
            })
            if (!('error' in reply)) return reply.value as Output
            const { code, message, details } = reply.error
            throw new CodedError(code, message, { details })
          },
        })
    },

    /** Serves a POST to `CALL_PATH`. `signal` aborts when the caller hangs up. */
    async answer(body: string, signal: AbortSignal): Promise<string> {
      const call = await envelopes.open<Call>(self.id, body)
      return envelopes.seal(call.replyTo, await perform(call, signal))
    },

    /** Asks the database, since a process that was frozen does not know yet what it has lost. */
    async checkHeld(userId: string) {
      if (await claims.isMine(userId)) return
      throw new CodedError('BROWSER_UNAVAILABLE', 'The browser has moved to another replica.')
    },

    /** The addresses of all replicas, or none for a process that has no `url`. */
    urls: async () => (await roster?.urls()) ?? [],

    /** Frees its leases, so that others need not wait them out. */
    async close() {
      await Promise.all([tenures.close(), roster?.close()])
    },
  }
}
