import { CodedError, codeOf, createMask, isRecord, messageOf } from '@workbench/common'
import type { Child, Command, Runner } from '@workbench/confine'
import { clientFailure, type Link, type SessionHost } from '@workbench/mcp-client'
import { Log } from './log.ts'

/** How much of the log an error quotes. */
const QUOTED_LENGTH = 1500
/** A process's last output may arrive just after word of its exit. */
const DRAIN_MS = 200
const PING_MS = 5000

export interface ProcessOptions {
  runner: Runner
  command: Command
  secrets: string[]
  host: SessionHost
  /** How long it may take to answer the handshake. */
  startMs: number
}

export type ProcessState = 'fetching' | 'starting' | 'running'

/** One run of a local server's command, which is one MCP session. */
export class ServerProcess {
  readonly host: SessionHost
  readonly log: Log
  readonly startedAt = Date.now()
  state: ProcessState = 'starting'
  /** The latest line that its package manager has printed. */
  progress: string | undefined
  /** What went wrong, in words that follow the server's name. Nothing if workbench stopped it. */
  fault: string | undefined
  /** Resolves when the process has gone, or has failed to start. */
  readonly ended: Promise<void>
  readonly #options: ProcessOptions
  #end = () => {}
  #child: Child | undefined
  #hasPrintedJunk = false
  /** The latest. The server itself sees only a broken connection. */
  #refusal: string | undefined

  constructor(options: ProcessOptions) {
    this.#options = options
    this.host = options.host
    this.log = new Log(options.secrets)
    this.ended = new Promise((resolve) => {
      this.#end = resolve
    })
  }

  /** Rejects with SERVER_FAILED, once nothing of the process is left. */
  async open(): Promise<Link> {
    const { host, secrets } = this.#options
    const { name } = host.upstream
    try {
      const client = await this.#shakeHands(await this.#spawn())
      this.state = 'running'
      const mask = (text: string) => createMask(secrets).text(text)
      return {
        client,
        secrets: () => secrets,
        failure: (error) => ({
          error:
            this.fault || host.signal.aborted ? this.error() : clientFailure(name, error, mask),
        }),
        hint: () =>
          this.#refusal && `The last connection that its sandbox refused was ${this.#refusal}`,
        timedOut: () => {
          // An error in reply shows that it is alive as well as a result does.
          client.ping({ timeout: PING_MS }).catch((error) => {
            if (codeOf(error) === 'REQUEST_TIMEOUT') this.#fail('stopped answering')
          })
          return this.#quote()
        },
        close: () => this.#stop(),
      }
    } catch (error) {
      if (!host.signal.aborted) this.fault ??= this.#whyNotStarted(error)
      await this.#stop()
      throw this.error()
    }
  }

  error(): CodedError {
    const what = this.fault ?? 'was stopped'
    const sentence = createMask(this.#options.secrets).text(what.replace(/\.?$/, '.'))
    return new CodedError('SERVER_FAILED', `${this.host.upstream.name} ${sentence}${this.#quote()}`)
  }

  #quote(): string {
    const end = this.log.end(QUOTED_LENGTH)
    return end && ` Its standard error ends with:\n${end}`
  }

  #whyNotStarted(error: unknown): string {
    if (codeOf(error) !== 'REQUEST_TIMEOUT') return `could not be started. ${messageOf(error)}`
    const instead = this.#hasPrintedJunk ? ', and printed text that is not MCP' : ''
    return `did not answer within ${this.#options.startMs / 1000} s of its start${instead}. Check that the command is an MCP server on standard input and output`
  }

  async #spawn(): Promise<Child> {
    const { runner, command, host } = this.#options
    this.#child = await runner.start(command, {
      signal: host.signal,
      onProgress: (line) => {
        this.state = 'fetching'
        this.progress = line
        host.progress(`Fetching the package of ${host.upstream.name}: ${line}`)
      },
      onRefused: (target, reason) => {
        this.#refusal = `${target}: ${reason}`
        this.log.note(`[workbench] Refused ${this.#refusal}`)
      },
    })
    this.state = 'starting'
    this.log.follow(this.#child.stderr)
    return this.#child
  }

  async #shakeHands(child: Child) {
    const { host, startMs } = this.#options
    const { StdioTransport } = await import('./stdio.ts')
    const transport = new StdioTransport(child, {
      junk: (line) => {
        this.#hasPrintedJunk = true
        this.log.note(`[standard output] ${line}`)
      },
      broken: (reason) => this.#fail(reason),
    })
    const drained = Promise.all(
      [child.stdout, child.stderr].map((it) => new Promise((ended) => it.on('close', ended))),
    )
    let hasExited = false
    void child.exited.then(async ({ code, signal }) => {
      const wasStopped = host.signal.aborted
      host.retire()
      await Promise.race([drained, new Promise((done) => setTimeout(done, DRAIN_MS))])
      if (!wasStopped)
        this.fault ??= signal ? `was killed by ${signal}` : `exited with code ${code}`
      hasExited = true
      await transport.close()
      this.#end()
    })

    // Some servers exit on a request before `initialize`, so 2026-07-28 is tried only if it is refused.
    return host.connect(transport, 'legacy', startMs).catch((error) => {
      const isRefusal = isRecord(error) && typeof error.code === 'number'
      if (!isRefusal || hasExited) throw error
      return host.connect(transport, 'auto', startMs)
    })
  }

  #fail(reason: string) {
    this.fault ??= `${reason}, so it was stopped`
    this.host.retire()
    void this.#stop()
  }

  async #stop() {
    if (!this.#child) return this.#end()
    await this.#child.stop()
    await this.ended
  }
}
