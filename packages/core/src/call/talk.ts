import { CodedError, isRecord, unlessAborted } from '@workbench/common'
import type {
  AgentLine,
  Answer,
  McpNotification,
  Offers,
  Progress,
  Question,
} from './agent-line.ts'
import type { RenewableDeadline } from './deadline.ts'
import { maskMcpMessage } from './mask-mcp.ts'
import { createProgressFilter } from './progress.ts'
import { redactText } from './redact.ts'

const ANSWER_MINUTES = 10
const MAX_OPEN_QUESTIONS = 16
const MAX_MESSAGE_LENGTH = 2000

/** What a call says to its agent before it ends, with its secrets masked. */
export interface Talk {
  progress(update: Progress): void
  notify(notification: McpNotification): void
  ask(question: Question, integration: string, signal?: AbortSignal): Promise<Answer>
  end(): void
}

interface TalkOptions {
  line: AgentLine
  offers: Offers
  /** False where the client is connected to the one integration, and so knows who asks. */
  namesAsker: boolean
  secrets(): string[]
  deadline: RenewableDeadline
}

export function createTalk({ line, offers, namesAsker, secrets, deadline }: TalkOptions): Talk {
  const open = new Set<AbortController>()
  let hasEnded = false
  const updates = createProgressFilter((update) => {
    // It is cut after masking, since half a secret would not be found.
    update.message &&= redactText(update.message, secrets()).slice(0, MAX_MESSAGE_LENGTH)
    line.progress?.(update)
  })

  async function ask(question: Question, integration: string, signal?: AbortSignal) {
    const lacking = lackingFor(question, offers)
    if (lacking || !line.ask) {
      const what = lacking ?? question.method
      throw new CodedError('NOT_ALLOWED', `This agent's client does not take ${what}.`)
    }
    if (hasEnded) throw callEnded()
    if (open.size >= MAX_OPEN_QUESTIONS) {
      const message = `A call may have ${MAX_OPEN_QUESTIONS} questions open at once.`
      throw new CodedError('RATE_LIMITED', message)
    }
    signal?.throwIfAborted()

    const asking = new AbortController()
    const withdraw = () => asking.abort(signal?.reason)
    const timer = setTimeout(() => asking.abort(unanswered()), ANSWER_MINUTES * 60_000).unref()
    signal?.addEventListener('abort', withdraw)
    open.add(asking)
    try {
      const shown = maskMcpMessage(namesAsker ? named(question, integration) : question, secrets())
      const answer = line.ask(shown, asking.signal)
      return await deadline.offTheClock(() => unlessAborted(asking.signal, answer))
    } finally {
      clearTimeout(timer)
      signal?.removeEventListener('abort', withdraw)
      open.delete(asking)
    }
  }

  return {
    ask,
    progress(update) {
      if (hasEnded) return
      deadline.renew()
      if (line.progress) updates.add(update)
    },
    notify(notification) {
      if (!hasEnded) line.notify?.(maskMcpMessage(notification, secrets()))
    },
    end() {
      hasEnded = true
      updates.flush()
      for (const asking of open) asking.abort(callEnded())
    },
  }
}

/** What the question needs that the client did not declare. */
function lackingFor({ method, params }: Question, { elicitation, sampling }: Offers) {
  if (method === 'sampling/createMessage') {
    if (!sampling) return method
    return (params.tools || params.toolChoice) && !sampling.tools
      ? 'sampling with tools'
      : undefined
  }
  if (!elicitation) return method
  if (params.mode === 'url') return elicitation.url ? undefined : 'elicitation by URL'
  // A client that names no mode takes forms.
  return elicitation.form || !elicitation.url ? undefined : 'elicitation by form'
}

/** A person reads the name in the message. A model would take it as part of its prompt. */
function named({ method, params }: Question, integration: string): Question {
  const _meta = {
    ...(isRecord(params._meta) && params._meta),
    'workbench/integration': integration,
  }
  if (method === 'sampling/createMessage') return { method, params: { ...params, _meta } }
  const message = `${integration} asks: ${params.message ?? ''}`
  return { method, params: { ...params, message, _meta } }
}

const callEnded = () => new CodedError('CANCELLED', 'The call that asked has ended.')

const unanswered = () =>
  new CodedError('TIMEOUT', `The agent's client did not answer in ${ANSWER_MINUTES} minutes.`)
