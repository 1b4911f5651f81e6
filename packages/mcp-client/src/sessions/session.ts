import { CodedError } from '@workbench/common'
import type { Answer, Call, McpNotification, Question } from '@workbench/core'
import type { Link, SessionHost, Upstream } from '../upstream.ts'
import type { ClientInfo } from './sdk.ts'

/** A process that only lists is kept for a moment, since its other lists are asked for too. */
const LISTING_IDLE_MS = 500

export const loadSdk = () => import('./sdk.ts')

/** The call that a request belongs to, which gets the server's progress and questions. */
export interface Requester extends Pick<Call, 'progress' | 'notify' | 'ask' | 'signal'> {
  agentId: string
  /** The ids of the questions that came on its own stream, where the transport has one. */
  questionIds?: Set<unknown>
}

export interface SessionOptions {
  info: ClientInfo
  hear(session: Session, notification: McpNotification): void
  /** Whether an agent is waiting to hear of its resources, so that it is not idle. */
  isWatched(session: Session): boolean
  /** Called once, when no new request may use the session any more. */
  retired(session: Session): void
}

/** One MCP session. It closes itself when it has been idle, or is retired and no longer in use. */
export class Session implements SessionHost {
  readonly key: string
  readonly link: Promise<Link>
  /** The link, once it is there. */
  opened: Link | undefined
  upstream: Upstream
  readonly #options: SessionOptions
  readonly #closed = new AbortController()
  /** Those whose requests are running, oldest first. A listing has no requester. */
  readonly #users: (Requester | undefined)[] = []
  readonly #asked: Requester[] = []
  #idleSince = 0
  #idleTimer: NodeJS.Timeout | undefined
  #isRetired = false
  #closing: Promise<void> | undefined

  constructor(key: string, upstream: Upstream, options: SessionOptions) {
    this.key = key
    this.upstream = upstream
    this.#options = options
    this.link = Promise.resolve().then(() => upstream.open(this))
    this.link.then(
      (link) => {
        this.opened = link
        link.client.onclose = () => this.retire()
      },
      () => this.retire(),
    )
  }

  get signal() {
    return this.#closed.signal
  }

  connect: SessionHost['connect'] = async (transport, mode, timeoutMs) =>
    (await loadSdk()).connect(transport, {
      info: this.#options.info,
      offers: this.upstream.offers,
      mode,
      timeoutMs,
      signal: this.signal,
      ask: this.ask,
      hear: (notification) => this.#options.hear(this, notification),
    })

  progress(message: string) {
    for (const user of this.#users) user?.progress({ message })
  }

  /** Goes with the newest running call of each agent. It gives false if there is none. */
  notify(notification: McpNotification): boolean {
    const newest = new Map(this.#users.map((user) => [user?.agentId, user]))
    for (const user of newest.values()) user?.notify(notification)
    return this.#users.some(Boolean)
  }

  idleSince() {
    return this.#users.length === 0 ? this.#idleSince : undefined
  }

  enter(requester?: Requester) {
    this.#users.push(requester)
  }

  leave(requester?: Requester) {
    this.#users.splice(this.#users.indexOf(requester), 1)
    if (this.#users.length > 0) return
    this.#idleSince = performance.now()
    if (this.#isRetired) return void this.close()
    const { sleeps, agentId, idleMs } = this.upstream
    const waitMs =
      sleeps && agentId === undefined ? LISTING_IDLE_MS : (this.opened?.idleMs ?? idleMs)
    this.#idleTimer ??= setTimeout(() => this.#closeIfIdle(), waitMs)
    this.#idleTimer.refresh().unref()
  }

  #closeIfIdle() {
    if (this.#users.length > 0) return
    if (this.#options.isWatched(this)) this.#idleTimer?.refresh()
    else void this.close()
  }

  /**
   * Over stdio and SSE, nothing says which request a question belongs to. Any running call of the same
   * agent can carry it, so it goes with the newest that has none open, and moves on if that call ends.
   */
  ask = async (question: Question, signal: AbortSignal, id?: unknown): Promise<Answer> => {
    const own = this.#users.find((it) => it?.questionIds?.delete(id))
    if (own) return own.ask(question, signal)

    const running = this.#users.filter((it) => it && !it.signal.aborted) as Requester[]
    const chosen = running.findLast((it) => !this.#asked.includes(it)) ?? running.at(-1)
    if (!chosen) throw cannotAsk('No call is running, so nobody can be asked.')
    if (running.some(({ agentId }) => agentId !== chosen.agentId)) {
      throw cannotAsk('Several agents are calling at once, so it is not known which one to ask.')
    }
    this.#asked.push(chosen)
    try {
      return await chosen.ask(question, signal)
    } catch (error) {
      const hasEnded = chosen.signal.aborted || !this.#users.includes(chosen)
      if (signal.aborted || !hasEnded) throw error
      return await this.ask(question, signal)
    } finally {
      this.#asked.splice(this.#asked.indexOf(chosen), 1)
    }
  }

  retire() {
    if (this.#isRetired) return
    this.#isRetired = true
    this.#options.retired(this)
    if (this.#users.length === 0) void this.close()
  }

  close(): Promise<void> {
    this.#closing ??= this.link.then((link) => link.close()).catch(() => {})
    clearTimeout(this.#idleTimer)
    this.retire()
    this.#closed.abort()
    return this.#closing
  }
}

const cannotAsk = (message: string) => new CodedError('NOT_ALLOWED', message)
