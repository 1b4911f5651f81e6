import { messageOf, unlessAborted } from '@workbench/common'
import type { Answer, Caller, Question } from '@workbench/core'
import type { Inboxes } from './inboxes.ts'
import type { RpcMessage } from './protocol.ts'
import type { Reply } from './reply.ts'

const ownerOf = ({ userId, agent }: Caller) => ({ userId, key: agent.id })

/**
 * Asks a client of the 2025 versions. The question is a request on the call's stream, and the answer
 * is a POST of its own.
 */
export async function askOnStream(
  inboxes: Inboxes,
  caller: Caller,
  reply: Reply,
  { method, params }: Question,
  signal: AbortSignal,
): Promise<Answer> {
  let hear = (_answer: RpcMessage) => {}
  const answered = new Promise<RpcMessage>((resolve) => {
    hear = resolve
  })
  const { id, close } = await inboxes.open(ownerOf(caller), 'one', hear)
  const withdraw = () =>
    reply.send({
      method: 'notifications/cancelled',
      params: { requestId: id, reason: messageOf(signal.reason) },
    })
  try {
    signal.throwIfAborted()
    signal.addEventListener('abort', withdraw)
    // These versions need an id for a URL, which a server of 2026-07-28 does not give.
    const needed = params.mode === 'url' && { elicitationId: id }
    reply.send({ id, method, params: { ...needed, ...params } })
    const { result, error } = await unlessAborted(signal, answered)
    if (result) return result
    // The server that asked gets the client's own error, with its JSON-RPC code.
    throw Object.assign(new Error(error?.message), { code: error?.code, data: error?.data })
  } finally {
    signal.removeEventListener('abort', withdraw)
    close()
  }
}

/** False if this agent has no such question open. */
export const passAnswer = (inboxes: Inboxes, caller: Caller, answer: RpcMessage) =>
  inboxes.post(ownerOf(caller), String(answer.id), answer)
