import { createChunkReader, messageBytes, parseMessage } from './event-stream.ts'

/** Most events are results, which may be large, so only one that may be a question is parsed. */
const MAY_ASK = /"(elicitation|sampling)\\?\/create/

/**
 * Passes on the event stream that answers a call, and gives `asked` the id of each question on it.
 * The SDK does not say on which stream a question came, and so whose it is.
 */
export async function* notingQuestions(
  server: string,
  body: AsyncIterable<Uint8Array>,
  asked: (id: unknown) => void,
) {
  const eventsEndingIn = createChunkReader(server)
  for await (const chunk of body) {
    for (const part of eventsEndingIn(Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length))) {
      const bytes = typeof part !== 'string' && MAY_ASK.test(part.data) && messageBytes(part)
      const message = bytes && parseMessage(bytes)
      if (message && 'method' in message && 'id' in message) asked(message.id)
    }
    yield chunk
  }
}
