import {
  type Clock,
  CodedError,
  isCodedError,
  type Logger,
  type Records,
  randomId,
} from '@workbench/common'
import { listReplica } from './addresses.ts'
import { createEnvelopes } from './envelopes.ts'
import { createHeldLeases, type Resource } from './held-leases.ts'
import { createLeaseRecords } from './lease-records.ts'
import { post } from './post.ts'
import { createRouter, type Routing, unanswered, undelivered } from './router.ts'

/** Where a replica serves `answer`. */
export const CALL_PATH = '/internal/call'

export interface ReplicasOptions {
  records<T>(kind: string): Records<T>
  /** Where other replicas reach this one. Without it, nothing is forwarded either way. */
  url?: string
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

/**
 * A user's browser and local servers run on the one process that holds their lease. This takes the
 * lease, or forwards the work to its holder.
 */
export interface Replicas {
  /** Whether other replicas can reach this one. */
  isShared: boolean
  /** Adds something for which a user's lease is kept while it is open. */
  keep(resource: Resource): void
  /**
   * Gives a function that runs `work` on the replica that holds the user's lease. Every replica
   * declares it under the same `name`. Its input and output are JSON.
   */
  atOwner<Input extends ForUser, Output>(
    name: string,
    work: Work<Input, Output>,
    options?: { readOnly?: boolean },
  ): Work<Input, Output>
  /** Serves a POST to `CALL_PATH`. `signal` aborts when the caller hangs up. */
  answer(body: string, signal: AbortSignal): Promise<string>

  // These five do the same over another transport, such as the live view's WebSocket.
  route<T>(userId: string, routing: Routing<T>): Promise<T>
  holds(userId: string): boolean
  /** Runs forwarded work here or refuses it. It is never forwarded again, so it cannot loop. */
  asHolder<T>(userId: string, work: () => Promise<T>): Promise<T>
  /** Encrypts `content` for the replica with that id. */
  seal(to: string, content: unknown): Promise<string>
  /** Rejects with UNAUTHORIZED unless a replica has just sealed it for this one. */
  open<T>(envelope: string): Promise<T>

  /**
   * Rejects once another process has the lease, so call it before each write. It asks the database,
   * since a process that was frozen does not know yet that its lease has gone.
   */
  checkHeld(userId: string): Promise<void>
  /** The addresses of all replicas, or none for a process that has no `url`. */
  urls(): Promise<string[]>
  /** Frees its leases, so that others need not wait for them to expire. */
  close(): Promise<void>
}

export function createReplicas(options: ReplicasOptions): Replicas {
  const { records, url, log, ttlMs = 6000, now = Date.now } = options
  const self = { id: randomId('replica'), url }
  const leaseRecords = createLeaseRecords({ records: records('browser-lease'), self, ttlMs, now })
  const resources: Resource[] = []
  const resource: Resource = {
    isOpen: (userId) => resources.some((it) => it.isOpen(userId)),
    abandon: async (userId) => void (await Promise.all(resources.map((it) => it.abandon(userId)))),
  }
  const heldLeases = createHeldLeases({ leaseRecords, resource, renewEveryMs: ttlMs / 4, log, now })
  const route = createRouter({ leaseRecords, heldLeases, self, ttlMs })
  const envelopes = createEnvelopes({ records: records('replica-secret'), now })
  const listing = url ? listReplica({ records: records('replicas'), url, log, now }) : undefined
  const works = new Map<string, Work<ForUser, unknown>>()

  async function asHolder<T>(userId: string, work: () => Promise<T>): Promise<T> {
    const done = heldLeases.has(userId) && (await heldLeases.hold(userId, work))
    if (!done) throw undelivered('Another replica now serves this user. Try again.')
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
    isShared: url !== undefined,
    keep: (added) => void resources.push(added),
    route,
    asHolder,
    holds: heldLeases.has,
    seal: envelopes.seal,
    open: <T>(envelope: string) => envelopes.open<T>(self.id, envelope),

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

    async answer(body, signal) {
      const call = await envelopes.open<Call>(self.id, body)
      return envelopes.seal(call.replyTo, await perform(call, signal))
    },

    async checkHeld(userId) {
      if (await leaseRecords.isMine(userId)) return
      throw new CodedError('BROWSER_UNAVAILABLE', 'The browser has moved to another replica.')
    },

    urls: async () => (await listing?.urls()) ?? [],

    async close() {
      await Promise.all([heldLeases.close(), listing?.close()])
    },
  }
}
