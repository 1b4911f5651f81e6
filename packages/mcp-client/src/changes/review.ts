import { once } from 'node:events'
import { pipeline, type Readable, Transform } from 'node:stream'
import { callbackify } from 'node:util'
import { CodedError, parseJson, stringifyJson } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'
import { endOfEvents } from '../events.ts'
import type { AccountRef } from './baselines.ts'
import type { Reply } from './jobs/review-reply.ts'

const MAX_MESSAGE_BYTES = 16 * 2 ** 20
const COMMENT = /^:[^\r\n]*\r?\n$/

/** Effects that count in place of the server's annotations, by each tool's name in the catalogue. */
export type Effects = ReadonlyMap<string, Effect>

export interface Reviewed {
  held?: Uint8Array
  /** False if the database could not be written. The same list must then be reviewed again. */
  isStored: boolean
}

export interface AgentRef {
  userId: string
  account?: string
  agentId: string
}

/**
 * Holds back what a server has changed in its tools, and notes it for the server's manager. Each
 * function gives its input as it counts, or nothing if that is as it was.
 */
export interface ServerReview {
  /** The manager's corrections. They are applied after the review, and so win. */
  effects: Effects
  /** A list that was reviewed at an earlier version must be reviewed again. */
  version: number
  /** One `ListedTool` a line. `view` names the kind of listing, and is absent for a stored list. */
  list(account: AccountRef, lines: Uint8Array, view?: string): Promise<Reviewed>
  /** For messages that go to an agent as the server sent them. */
  reply(agent: AgentRef, reply: Reply & { bytes: Buffer }): Promise<Uint8Array | undefined>
}

/** A parsed answer to tools/list, as it counts. */
export async function reviewResult<Result>(
  review: ServerReview,
  agent: AgentRef,
  { result, secrets }: { result: Result; secrets: string[] },
): Promise<Result> {
  const bytes = Buffer.from(stringifyJson({ result }))
  const shown = await review.reply(agent, { bytes, isEventStream: false, secrets })
  return shown ? (parseJson(new TextDecoder().decode(shown)) as { result: Result }).result : result
}

/** A JSON or SSE body with each list of tools as it counts. Other messages pass byte for byte. */
export async function reviewBody(
  review: ServerReview,
  agent: AgentRef,
  { body, ...reply }: Omit<Reply, 'bytes'> & { body: Readable },
): Promise<Readable> {
  let held: Buffer[] = []
  let size = 0
  let tail = ''

  function hold(chunk: Buffer) {
    held.push(chunk)
    size += chunk.length
    if (size <= MAX_MESSAGE_BYTES) return
    const message = 'A message is over 16 MB, too long to check for changed tools.'
    throw new CodedError('RESPONSE_TOO_LARGE', message)
  }

  async function release() {
    const bytes = Buffer.concat(held)
    held = []
    size = 0
    const shown = (await review.reply(agent, { ...reply, bytes })) ?? bytes
    if (shown.length > 0) stage.push(shown)
  }

  async function take(chunk: Buffer) {
    if (!reply.isEventStream) return hold(chunk)
    const text = chunk.toString('latin1')
    const end = size === 0 && COMMENT.test(text) ? text.length : endOfEvents(text, tail)
    tail = (tail + text.slice(-2)).slice(-2)
    if (end > 0) {
      hold(chunk.subarray(0, end))
      await release()
    }
    hold(chunk.subarray(end))
  }

  const stage = new Transform({
    transform: (chunk, _encoding, done) => callbackify(take)(chunk, done),
    flush: callbackify(release),
  })
  // Whoever reads the stage is told of a failure.
  pipeline(body, stage, () => {})
  // Until the reply's head is sent, a failure can still be told with its code.
  if (!reply.isEventStream) await once(stage, 'readable')
  return stage
}
