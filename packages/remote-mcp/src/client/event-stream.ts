import type { Readable } from 'node:stream'
import { setTimeout as delay } from 'node:timers/promises'
import type { JSONRPCMessage } from '@modelcontextprotocol/client'
import { CodedError, isRecord, markNumbers } from '@workbench/common'
import { toNodeReply } from '@workbench/egress'
import { createEventReader, endOfEvents, type Part } from '@workbench/mcp-client'
import { decoded } from '../decode.ts'
import type { Wire } from './wire.ts'

const MAX_EVENT_BYTES = 32 * 2 ** 20

export interface EventStream {
  status: number
  /** After any redirect. */
  url: string
  /** Absent if the server answered with anything else. Their data is Latin-1 text. */
  events?: AsyncIterable<Part>
}

/** Opens the stream on which a server talks to its client. It stays open until `signal` aborts. */
export async function openEventStream(
  wire: Wire,
  headers: Record<string, string>,
  signal: AbortSignal,
): Promise<EventStream> {
  const response = await wire.send({
    method: 'GET',
    headers: { accept: 'text/event-stream', ...headers },
    signal,
    raw: true,
  })
  const { status, url } = response
  const reply = toNodeReply(response)
  if (response.ok && /^text\/event-stream/i.test(String(reply.headers['content-type']))) {
    return { status, url, events: eventsIn(decoded(wire.name, reply).body, wire) }
  }
  reply.body.destroy()
  return { status, url }
}

/** Gives a function that takes a stream's next chunk, and gives the events that end in it. */
export function createChunkReader(name: string): (chunk: Buffer) => Part[] {
  const reader = createEventReader()
  let held = 0
  let before = ''
  return (chunk) => {
    const text = chunk.toString('latin1')
    const end = endOfEvents(text, before)
    before = (before + text.slice(-2)).slice(-2)
    let parts: Part[] = []
    if (end > 0) {
      reader.feed(text.slice(0, end))
      parts = reader.take()
      held = 0
    }
    held += text.length - end
    if (held > MAX_EVENT_BYTES) throw tooLarge(name)
    if (end < text.length) reader.feed(text.slice(end))
    return parts
  }
}

async function* eventsIn(body: Readable, { name, host, readings }: Wire) {
  const eventsEndingIn = createChunkReader(name)
  for await (const chunk of body as AsyncIterable<Buffer>) {
    const parts = eventsEndingIn(chunk)
    yield* parts

    // Bytes can be counted against a call only while no other shares the stream.
    if (readings.size === 1) await readings.values().next().value?.pace?.(chunk.length)
    // Nobody waits for an idle session, so a server that floods it gets little of the event loop.
    const isFlooding = parts.length > 10 || chunk.length > 16_384
    if (isFlooding && host.idleSince() !== undefined)
      await delay(parts.length + chunk.length / 1024)
  }
}

/** The JSON of an event that carries a message. */
export const messageBytes = (part: Part): Buffer | undefined =>
  typeof part !== 'string' && (part.event ?? 'message') === 'message'
    ? Buffer.from(part.data, 'latin1')
    : undefined

/** With its long numbers marked. The SDK's client checks the rest of its shape. */
export function parseMessage(bytes: Buffer): JSONRPCMessage | undefined {
  try {
    const message: unknown = JSON.parse(markNumbers(bytes.toString()))
    return isRecord(message) ? (message as JSONRPCMessage) : undefined
  } catch {
    return undefined
  }
}

const tooLarge = (name: string) =>
  new CodedError(
    'RESPONSE_TOO_LARGE',
    `${name} sent a message that is over the limit of 32 MiB. Ask for less, such as one page.`,
  )
