import { CodedError, type Logger, messageOf } from '@workbench/common'
import type { Caller } from '@workbench/core'

const CHECK_EVERY_MS = 500

export interface OpenRequest {
  caller: Caller
  server: string
  /** A stream that waits for notifications, and so never ends by itself. */
  listens: boolean
  controller: AbortController
}

export interface OpenRequestOptions {
  /** Whether the caller's key or grant may still use the server. It is asked while a request stays open. */
  stillValid(caller: Caller, server: string): Promise<boolean>
  /** Ends the streams that listen. Calls in progress are left to finish. */
  stopping: AbortSignal
  log: Logger
}

const keyOf = ({ caller, server }: OpenRequest) => `${caller.agent.id} ${server}`

/** Aborts the requests that may not stay open. */
export function watchOpenRequests({ stillValid, stopping, log }: OpenRequestOptions) {
  const open = new Set<OpenRequest>()
  let checking = false

  function endIfListening({ listens, controller }: OpenRequest) {
    if (listens) controller.abort(new CodedError('NOT_READY', 'workbench is stopping. Reconnect.'))
  }

  async function endIfRevoked(requests: OpenRequest[], one: OpenRequest) {
    if (await stillValid(one.caller, one.server)) return
    const revoked = new CodedError('NOT_ALLOWED', "This agent's access has ended. Ask its user.")
    for (const request of requests) {
      if (keyOf(request) === keyOf(one)) request.controller.abort(revoked)
    }
  }

  async function check() {
    const requests = [...open]
    const distinct = new Map(requests.map((request) => [keyOf(request), request]))
    for (const one of distinct.values()) {
      await endIfRevoked(requests, one).catch((error) =>
        log.warn({ reason: messageOf(error) }, "An open stream's agent could not be checked"),
      )
    }
    checking = false
    if (open.size > 0) checkSoon()
  }

  function checkSoon() {
    if (!checking) setTimeout(check, CHECK_EVERY_MS).unref()
    checking = true
  }

  stopping.addEventListener('abort', () => open.forEach(endIfListening))

  return {
    add(request: OpenRequest) {
      open.add(request)
      checkSoon()
      if (stopping.aborted) endIfListening(request)
    },
    delete: (request: OpenRequest) => open.delete(request),
  }
}
