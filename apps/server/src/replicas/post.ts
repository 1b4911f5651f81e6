import { once } from 'node:events'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import { text } from 'node:stream/consumers'
import { messageOf } from '@workbench/common'
import { unanswered, undelivered } from './router.ts'

const CONNECT_MS = 2000
export const TICKET_HEADER = 'x-workbench-replica'

interface Sealed {
  /** An empty envelope. It shows who is calling, so that no stranger's body is read. */
  ticket: string
  body: string
}

export const unreachable = (url: string, reason: string) =>
  undelivered(
    `The replica that serves this user cannot be reached at ${url} (${reason}). An admin can check its INTERNAL_URL, and that the replicas' clocks agree.`,
  )

/**
 * When a reused connection breaks, nobody can tell whether the request arrived. So each call opens its
 * own, and a failure to connect proves that nothing was sent.
 */
export async function post(
  url: URL,
  { ticket, body }: Sealed,
  signal: AbortSignal,
): Promise<string> {
  const isSecure = url.protocol === 'https:'
  const request = (isSecure ? https : http).request(url, {
    method: 'POST',
    headers: { [TICKET_HEADER]: ticket },
    agent: false,
    signal,
  })
  const slow = setTimeout(() => request.destroy(new Error('timed out')), CONNECT_MS)
  let isSent = false
  request.on('socket', (socket) =>
    socket.once(isSecure ? 'secureConnect' : 'connect', () => {
      clearTimeout(slow)
      isSent = true
      request.end(body)
    }),
  )
  // A later failure shows in the reading of the response.
  request.on('error', () => clearTimeout(slow))

  let response: IncomingMessage
  try {
    ;[response] = await once(request, 'response')
    if (response.statusCode === 200) return await text(response)
  } catch (error) {
    throw isSent ? unanswered(error) : unreachable(url.origin, messageOf(error))
  }
  request.destroy()
  const { statusCode = 500 } = response
  throw statusCode < 500 ? unreachable(url.origin, `status ${statusCode}`) : unanswered(statusCode)
}
