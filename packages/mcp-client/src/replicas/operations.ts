// Replicas exchange single requests and answers, but a session's work talks back while it runs.
// So the caller starts an operation on the holder, and then keeps asking for its events.
import {
  CodedError,
  isCodedError,
  messageOf,
  parseJson,
  randomId,
  stringifyJson,
  unlessAborted,
} from '@workbench/common'
import type { Owners } from './owners.ts'

/** An operation whose caller has not asked for this long has lost that caller. */
const ABANDONED_MS = 10_000
/** A request for events is answered at least this often, so that no connection looks dead. */
const POLL_MS = 20_000
const MAX_WAITING_EVENTS = 1000

/** How an operation calls its caller, by the name of a handler. */
export interface Callbacks {
  signal: AbortSignal
  tell(name: string, value: unknown): void
  /** Whether the caller is so far behind that what it can do without should not be told. */
  isBehind(): boolean
  ask(name: string, value: unknown, signal?: AbortSignal): Promise<unknown>
}

export type Handlers = Record<string, (value: never) => unknown>

type Outcome = { value?: unknown } | { error: Pick<CodedError, 'code' | 'message' | 'details'> }
type Event = { name: string; value: unknown; askId?: string } | { end: Outcome }

/** With neither `input` nor `answer`, it only asks for events. */
interface Step<Input> {
  input?: Input
  answer?: { askId: string; outcome: Outcome }
}

interface Operation {
  userId: string
  controller: AbortController
  events: Event[]
  answers: Map<string, (outcome: Outcome) => void>
  wake?(): void
  abandoned?: NodeJS.Timeout
}

const outcomeOf = (work: Promise<unknown>): Promise<Outcome> =>
  work.then(
    (value) => ({ value }),
    (thrown) => {
      const error = isCodedError(thrown) ? thrown : new CodedError('TOOL_FAILED', messageOf(thrown))
      return { error: { code: error.code, message: error.message, details: error.details } }
    },
  )

function unwrap(outcome: Outcome): unknown {
  if (!('error' in outcome)) return outcome.value
  const { code, message, details } = outcome.error
  throw new CodedError(code, message, { details })
}

/** Gives a function that runs `work` on the replica that holds the person's lease. */
export function forwardOperations<Input>(
  owners: Pick<Owners, 'atOwner' | 'keep'>,
  name: string,
  work: (input: Input, callbacks: Callbacks) => Promise<unknown>,
) {
  const operations = new Map<string, Operation>()

  // The caller comes back for the outcome, and finds it only while the lease is here.
  owners.keep({
    isOpen: (userId) => [...operations.values()].some((it) => it.userId === userId),
    // Their callers now go to the new holder, so each is abandoned in its time.
    async abandon() {},
  })

  function start(userId: string, input: Input): Operation {
    const operation: Operation = {
      userId,
      controller: new AbortController(),
      events: [],
      answers: new Map(),
    }
    const { controller, events, answers } = operation
    function emit(event: Event) {
      events.push(event)
      operation.wake?.()
    }
    const callbacks: Callbacks = {
      signal: controller.signal,
      tell: (name, value) => emit({ name, value }),
      isBehind: () => events.length >= MAX_WAITING_EVENTS,
      ask(name, value, signal = controller.signal) {
        const askId = randomId('ask')
        const answered = new Promise<Outcome>((resolve) => answers.set(askId, resolve))
        emit({ name, value, askId })
        return unlessAborted(AbortSignal.any([signal, controller.signal]), answered).then(unwrap)
      },
    }
    void outcomeOf(work(input, callbacks)).then((end) => emit({ end }))
    return operation
  }

  async function eventsOf(id: string, operation: Operation, signal?: AbortSignal) {
    function abandon() {
      operations.delete(id)
      operation.controller.abort(new CodedError('CANCELLED', 'The caller hung up.'))
    }
    clearTimeout(operation.abandoned)
    if (operation.events.length === 0) {
      let timer: NodeJS.Timeout | undefined
      const woken = new Promise<void>((wake) => {
        operation.wake = wake
        timer = setTimeout(wake, POLL_MS).unref()
      })
      await unlessAborted(signal, woken).catch(abandon)
      clearTimeout(timer)
    }
    const events = operation.events.splice(0)
    if (events.some((event) => 'end' in event)) operations.delete(id)
    else operation.abandoned = setTimeout(abandon, ABANDONED_MS).unref()
    return events
  }

  // Both ways it is JSON text, in which long numbers keep their digits.
  const step = owners.atOwner(
    name,
    async ({ userId, id, json }: { userId: string; id: string; json: string }, signal) => {
      const { input, answer } = parseJson(json) as Step<Input>
      if (input !== undefined) operations.set(id, start(userId, input))
      const operation = operations.get(id)
      if (!operation) {
        const message =
          'The replica that ran the server has stopped, so this may or may not have been done. Check before you try again.'
        throw new CodedError('SERVER_FAILED', message, { details: { outcome: 'unknown' } })
      }
      if (answer) operation.answers.get(answer.askId)?.(answer.outcome)
      return stringifyJson(answer ? [] : await eventsOf(id, operation, signal))
    },
  )

  return async (userId: string, input: Input, handlers: Handlers = {}, signal?: AbortSignal) => {
    const id = randomId('op')
    const send = async (next: Step<Input>) =>
      parseJson(await step({ userId, id, json: stringifyJson(next) }, signal)) as Event[]

    for (let next: Step<Input> = { input }; ; next = {}) {
      for (const event of await send(next)) {
        if ('end' in event) return unwrap(event.end)
        const { askId } = event
        const handle = async () => handlers[event.name]?.(event.value as never)
        const handled = outcomeOf(handle())
        // If the answer cannot be delivered, the next request for events fails too, and says why.
        if (askId) handled.then((outcome) => send({ answer: { askId, outcome } })).catch(() => {})
      }
    }
  }
}
