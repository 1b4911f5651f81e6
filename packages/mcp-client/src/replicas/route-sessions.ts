import { setTimeout as delay } from 'node:timers/promises'
import { CodedError, codeOf, type Records } from '@workbench/common'
import type { Answer } from '@workbench/core'
import type { FetchedOffer } from '../sessions/list-offer.ts'
import type { Request } from '../sessions/request.ts'
import type { RouteSessions, SessionEvents, Sessions } from '../sessions/sessions.ts'
import type { FetchedList } from '../tools/list.ts'
import type { Upstream } from '../upstream.ts'
import { createAnnouncements } from './announcements.ts'
import { type Callbacks, forwardOperations, type Handlers } from './operations.ts'
import type { Owners } from './owners.ts'

/** Longer than a replica takes to see what another has just stored. */
const CACHE_MS = 600

export interface RouteOptions<Reference> {
  /** Tells one driver's work and records from another's. */
  name: string
  owners: Owners
  records<T>(kind: string): Records<T>
  /** An upstream as JSON, from which `resolve` makes it again on another replica. */
  referenceOf(upstream: Upstream): Reference
  resolve(reference: Reference): Promise<Upstream>
  /** Whether its session lives in one process. By default each does. */
  isHeld?(upstream: Upstream): boolean
}

type Job =
  | { kind: 'request'; request: Request; agentId: string }
  | { kind: 'listTools' | 'listOffer' | 'listen' }

/** Keeps each person's sessions on the one replica that holds their lease, and forwards work there. */
export function routeSessions<Reference>(options: RouteOptions<Reference>): RouteSessions {
  const { name, owners, records, referenceOf, resolve, isHeld = () => true } = options

  /** The holder may not have seen yet that the server was added, or that its secrets were changed. */
  async function current(reference: Reference, revision: string) {
    const first = await resolve(reference).catch(() => undefined)
    return first?.revision === revision ? first : delay(CACHE_MS).then(() => resolve(reference))
  }

  return (createHere, events) => {
    const announcements = owners.isShared
      ? createAnnouncements(records(`${name}-lists`), events)
      : undefined
    const here = createHere(announcements ? both(events, announcements, isHeld) : events)

    type Input = Job & { reference: Reference; revision: string }
    const forward = forwardOperations<Input>(owners, `${name}.session`, async (job, callbacks) => {
      const upstream = await current(job.reference, job.revision)
      return perform(here, upstream, job, callbacks).finally(() =>
        announcements?.stored(upstream.userId),
      )
    })

    function routed<T>(
      upstream: Upstream,
      signal: AbortSignal | undefined,
      work: () => Promise<T>,
      elsewhere: (send: (job: Job, handlers?: Handlers) => Promise<unknown>) => Promise<unknown>,
    ): Promise<T> {
      if (!isHeld(upstream)) return work()
      const { userId, revision } = upstream
      const send = (job: Job, handlers?: Handlers) =>
        forward(userId, { ...job, reference: referenceOf(upstream), revision }, handlers, signal)
      return owners
        .route(userId, {
          signal,
          here: announcements ? () => work().finally(() => announcements.stored(userId)) : work,
          there: () => elsewhere(send) as Promise<T>,
        })
        .catch(rethrow)
    }

    return {
      isOpen: here.isOpen,
      close: here.close,

      catchUp: async (upstream) =>
        upstream.agentId && isHeld(upstream) && !owners.holds(upstream.userId)
          ? announcements?.catchUp(upstream)
          : undefined,

      request: (upstream, request, sender) =>
        routed(
          upstream,
          sender.signal,
          () => here.request(upstream, request, sender),
          (send) => {
            const { agentId, progress, notify, ask } = sender
            sender.sending()
            const conceal = (secrets: string[]) => sender.conceal(() => secrets)
            return send({ kind: 'request', request, agentId }, { progress, notify, ask, conceal })
          },
        ),

      listTools: (upstream, listOptions) =>
        routed(
          upstream,
          undefined,
          () => here.listTools(upstream, listOptions),
          async (send) => {
            const list = (await send({ kind: 'listTools' })) as FetchedList & { text: string }
            return { digest: list.digest, isCut: list.isCut, lines: [Buffer.from(list.text)] }
          },
        ),

      listOffer: (upstream) =>
        routed<FetchedOffer>(
          upstream,
          undefined,
          () => here.listOffer(upstream),
          (send) => send({ kind: 'listOffer' }),
        ),

      // A listener holds the lease, so that the next session opens where it is heard.
      listen(upstream, hear, signal, conceal) {
        const work = () => here.listen(upstream, hear, signal, conceal)
        if (!owners.isShared) return work()
        const handlers = { hear, conceal: (secrets: string[]) => conceal(() => secrets) }
        return routed(upstream, signal, work, (send) => send({ kind: 'listen' }, handlers))
      },
    }
  }
}

/** Does on the holder what another replica has forwarded. */
async function perform(here: Sessions, upstream: Upstream, job: Job, callbacks: Callbacks) {
  const { signal, tell, isBehind, ask } = callbacks
  let secrets = (): string[] => []
  let told = ''
  const conceal = (source: () => string[]) => {
    secrets = source
  }
  /** The caller masks all that it is told, so it must know the secrets first. */
  function tellSecrets() {
    const now = secrets()
    if (now.join() !== told) tell('conceal', now)
    told = now.join()
  }
  const pass = (name: string) => (value: unknown) => {
    if (isBehind()) return
    tellSecrets()
    tell(name, value)
  }

  if (job.kind === 'listen') return here.listen(upstream, pass('hear'), signal, conceal)
  if (job.kind === 'listOffer') return here.listOffer(upstream)
  if (job.kind !== 'request') {
    const listing = { userId: upstream.userId, waitForTurn: async () => {} }
    const { lines, ...list } = await here.listTools(upstream, listing)
    return { ...list, text: Buffer.concat(lines).toString() }
  }
  return here
    .request(upstream, job.request, {
      agentId: job.agentId,
      signal,
      conceal,
      sending() {},
      progress: pass('progress'),
      notify: pass('notify'),
      ask(question, asking) {
        tellSecrets()
        return ask('ask', question, asking) as Promise<Answer>
      },
    })
    .finally(tellSecrets)
}

function both(first: SessionEvents, second: SessionEvents, isHeld: (it: Upstream) => boolean) {
  const to = (upstream: Upstream) => (isHeld(upstream) ? [first, second] : [first])
  return {
    opened: (upstream) => void to(upstream).map((it) => it.opened(upstream)),
    changed: (upstream, list) => void to(upstream).map((it) => it.changed(upstream, list)),
    closed: (upstream) => void to(upstream).map((it) => it.closed(upstream)),
  } satisfies SessionEvents
}

/** The way to the holder fails with the browser's code, since the browser is on that replica too. */
function rethrow(error: CodedError): never {
  if (codeOf(error) !== 'BROWSER_UNAVAILABLE') throw error
  throw new CodedError('SERVER_FAILED', error.message, { details: error.details })
}
