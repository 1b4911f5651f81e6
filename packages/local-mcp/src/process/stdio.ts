import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client'
import { isRecord, markNumbers, unmarkNumbers } from '@workbench/common'
import type { Child } from '@workbench/confine'
import { withMarks, withoutMarks } from '@workbench/mcp-client/sdk'

const MAX_LINE_BYTES = 32 * 2 ** 20
/** Many servers print a banner or a log line. One that prints this much in a row is not a server. */
const MAX_JUNK_LINES = 1000
/** Node would read a flood for seconds on end, while every other call waited. */
const LINES_A_TURN = 32
/** A server can ask without end and never read, and its answers would fill workbench's memory. */
const MAX_UNREAD_ANSWER_BYTES = 16 * 2 ** 20
/** About what a short write holds in memory while it waits. */
const WRITE_BYTES = 500
const NEWLINE = 10

export interface StdioEvents {
  /** A line of standard output that is not a message. */
  junk(line: string): void
  /** The output cannot be read any further. */
  broken(reason: string): void
}

/**
 * MCP's messages as lines on a process's standard streams. The SDK closes its transport after a
 * failed handshake, so closing only detaches it, and the same process can be tried again.
 */
export class StdioTransport implements Transport {
  onmessage?: Transport['onmessage']
  onclose?: () => void
  readonly #child: Pick<Child, 'stdin' | 'stdout'>
  readonly #events: StdioEvents
  #held: Buffer[] = []
  #heldBytes = 0
  #junkLines = 0
  #unreadAnswerBytes = 0

  constructor(child: Pick<Child, 'stdin' | 'stdout'>, events: StdioEvents) {
    this.#child = child
    this.#events = events
    child.stdout.on('data', this.#read).on('end', () => this.#endLine(Buffer.alloc(0)))
    // Writing fails only when the process has gone, and its exit says why.
    child.stdin.on('error', () => {})
  }

  async start() {}

  async send(message: JSONRPCMessage) {
    const marked = withMarks(message)
    const json = JSON.stringify(marked)
    const line = `${marked === message ? json : unmarkNumbers(json)}\n`
    if ('method' in message) this.#child.stdin.write(line)
    else this.#answer(line)
  }

  #answer(line: string) {
    if (this.#unreadAnswerBytes > MAX_UNREAD_ANSWER_BYTES) {
      return this.#break('does not read its standard input')
    }
    const bytes = line.length + WRITE_BYTES
    this.#unreadAnswerBytes += bytes
    this.#child.stdin.write(line, () => (this.#unreadAnswerBytes -= bytes))
  }

  async close() {
    const { onclose } = this
    this.onmessage = this.onclose = undefined
    onclose?.()
  }

  #read = (chunk: Buffer) => {
    let start = 0
    let lines = 0
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      if (lines++ === LINES_A_TURN) return this.#readLater(chunk.subarray(start))
      this.#endLine(chunk.subarray(start, end))
      start = end + 1
      if (this.#junkLines > MAX_JUNK_LINES) {
        return this.#break('keeps printing text that is not MCP on its standard output')
      }
    }
    if (start === chunk.length) return
    this.#held.push(chunk.subarray(start))
    this.#heldBytes += chunk.length - start
    if (this.#heldBytes > MAX_LINE_BYTES) {
      this.#break(`sent a message of over ${MAX_LINE_BYTES / 2 ** 20} MiB`)
    }
  }

  #readLater(rest: Buffer) {
    const { stdout } = this.#child
    stdout.pause().unshift(rest)
    setImmediate(() => stdout.resume())
  }

  #break(reason: string) {
    this.#held = []
    this.#child.stdout.destroy()
    this.#events.broken(reason)
  }

  #endLine(last: Buffer) {
    const line = (this.#held.length > 0 ? Buffer.concat([...this.#held, last]) : last).toString()
    this.#held = []
    this.#heldBytes = 0
    // Text that was printed with no line break stands in front of the next message.
    const start = line.startsWith('{') ? 0 : line.indexOf('{"')
    const message = start === -1 ? undefined : messageIn(line.slice(start))
    const junk = message ? line.slice(0, start) : line
    if (junk.trim()) this.#events.junk(junk)
    this.#junkLines = message ? 0 : this.#junkLines + 1
    if (message) this.onmessage?.(message)
  }
}

function messageIn(json: string): JSONRPCMessage | undefined {
  try {
    const marked = markNumbers(json)
    const value: unknown = JSON.parse(marked)
    if (!isRecord(value) || value.jsonrpc !== '2.0') return undefined
    return marked === json ? (value as JSONRPCMessage) : withoutMarks(value as JSONRPCMessage)
  } catch {
    return undefined
  }
}
