import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { CodedError, codeOf, messageOf } from '@workbench/common'
import type { Progress } from './store.ts'

const WATCH_MS = 1000
/** Plain text, so that nothing in a message can be markup. */
const PAGE_HEADERS = {
  'content-type': 'text/plain; charset=utf-8',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
  connection: 'close',
}

/** Closes each listener, by sign-in id. Ports belong to the process, so all instances share this. */
const listeners = new Map<string, () => void>()

export const stopListening = (id: string) => listeners.get(id)?.()

/** Serves `http://localhost:<port>/callback`, to this machine alone. */
export async function listen(finish: (params: URLSearchParams) => Promise<Progress>, port = 0) {
  async function answer({ method, url = '' }: IncomingMessage, response: ServerResponse) {
    const show = (status: number, text: string) =>
      response.writeHead(status, PAGE_HEADERS).end(text)
    const target = URL.parse(url, 'http://localhost')
    if (method !== 'GET' || target?.pathname !== '/callback') return show(404, 'Not found.')
    try {
      const { id, server, state, error } = await finish(target.searchParams)
      stopListening(id)
      if (state === 'done') return show(200, `Signed in to ${server}. You can close this tab.`)
      return show(400, error?.message ?? 'This sign-in was canceled.')
    } catch (error) {
      return show(codeOf(error) === 'BAD_STATE' ? 400 : 500, messageOf(error))
    }
  }

  const http = createServer(answer)
  try {
    await once(http.listen(port, '127.0.0.1'), 'listening')
  } catch (cause) {
    throw new CodedError(
      'PORT_UNAVAILABLE',
      `The sign-in cannot listen on port ${port} (${codeOf(cause)}). Close the program that uses it, or give the OAuth app another callback port.`,
      { details: { port }, cause },
    )
  }
  // A browser may hold a spare connection open, which must not keep the process alive.
  http.on('connection', (socket) => socket.unref())
  const close = () => void http.close()

  return {
    url: `http://localhost:${(http.address() as AddressInfo).port}/callback`,
    close,
    /** Listens until the sign-in ends, which a time-out or another process may bring about. */
    serve(id: string, isWaiting: () => Promise<boolean>) {
      const watch = setInterval(async () => {
        if (!(await isWaiting().catch(() => false))) stopListening(id)
      }, WATCH_MS)
      listeners.set(id, () => {
        listeners.delete(id)
        clearInterval(watch)
        close()
      })
    },
  }
}
