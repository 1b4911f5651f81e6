import { CodedError, type Logger, messageOf } from '@workbench/common'
import type { Caller } from '@workbench/gateway'

const CHECK_EVERY_MS = 500

export interface OpenRequest {
  caller: Caller
  /** A stream that waits for notifications, and so never ends by itself. */
  listens: boolean
  controller: AbortController
}

export interface OpenRequestOptions {
  /** Whether the caller's key or grant still stands. It is asked while a request stays open. */
  stillValid(caller: Caller): Promise<boolean>
  /** Ends the streams that listen. Calls in progress are left to finish. */
  stopping: AbortSignal
  log: Logger
}

/** Aborts the requests that may not stay open. */
export function watchOpenRequests({ stillValid, stopping, log }: OpenRequestOptions) {
  const open = new Set<OpenRequest>()
  let checking = false

  function endIfListening({ listens, controller }: OpenRequest) {
    if (listens) controller.abort(new CodedError('NOT_READY', 'workbench is stopping. Reconnect.'))
  }

  async function endIfRevoked(requests: OpenRequest[], caller: Caller) {
    if (await stillValid(caller)) return
    const revoked = new CodedError('NOT_ALLOWED', "This agent's access has ended. Ask its user.")
    for (const request of requests) {
      if (request.caller.agent.id === caller.agent.id) request.controller.abort(revoked)
    }
  }

  async function check() {
    const requests = [...open]
    const agents = new Map(requests.map(({ caller }) => [caller.agent.id, caller]))
    for (const caller of agents.values()) {
      await endIfRevoked(requests, caller).catch((error) =>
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
