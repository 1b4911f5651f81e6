import { MARK } from './exact-number.ts'
import { markNumbers, unmarkNumbers } from './json.ts'
import type { Fetch } from './types.ts'

const DATA_LINE = /^data:.*/gm

/**
 * Keeps long numbers exact for a client that uses `JSON.parse` itself, as the MCP SDK's does. The
 * client sees them as the marked strings of `markNumbers`, and the server sees and sends real numbers.
 */
export function withMarkedNumbers(fetch: Fetch): Fetch {
  return async (url, init) => {
    const response = await fetch(url, unmarked(init))
    if (!response.ok) return response
    if (/^text\/event-stream/i.test(response.headers.get('content-type') ?? '')) {
      return new Response(response.body?.pipeThrough(markEvents()), response)
    }
    const json = async () => JSON.parse(markNumbers(await response.text()))
    return Object.assign(response, { json })
  }
}

function unmarked(init: RequestInit = {}): RequestInit {
  if (typeof init.body !== 'string' || !init.body.includes(MARK)) return init
  // MCP repeats some arguments in headers.
  const headers = [...new Headers(init.headers)].map(([name, it]) => [name, it.replace(MARK, '')])
  return { ...init, headers: Object.fromEntries(headers), body: unmarkNumbers(init.body) }
}

/** A JSON string cannot span lines, so each line of server-sent events is marked by itself. */
function markEvents() {
  let pending: Buffer[] = []
  function marked(): Buffer {
    const lines = Buffer.concat(pending).toString('latin1')
    return Buffer.from(lines.replace(DATA_LINE, markNumbers), 'latin1')
  }
  return new TransformStream<Uint8Array, Uint8Array>({
    transform(bytes, controller) {
      const chunk = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
      const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1
      if (end === 0) return void pending.push(chunk)
      pending.push(chunk.subarray(0, end))
      controller.enqueue(marked())
      pending = [chunk.subarray(end)]
    },
    flush: (controller) => controller.enqueue(marked()),
  })
}
