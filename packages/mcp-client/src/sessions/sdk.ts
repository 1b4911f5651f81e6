// Everything that needs the SDK's client. It is loaded on first use, to keep it out of every start.
import {
  Client,
  type ClientContext,
  type JSONRPCMessage,
  METHOD_NOT_FOUND,
  type Transport,
} from '@modelcontextprotocol/client'
import { TasksClientExtension } from '@modelcontextprotocol/client/ext/tasks'
import { hasExactNumber, markNumbers, reviveNumbers, stringifyJson } from '@workbench/common'
import type { Answer, McpNotification, Offers, Question } from '@workbench/core'
import { capabilitiesOf } from './keys.ts'
import { changeNotices, changingLists, keepListening } from './listening.ts'

export interface ClientInfo {
  name: string
  version: string
}

export interface ConnectOptions {
  info: ClientInfo
  offers?: Offers
  mode: 'auto' | 'legacy'
  timeoutMs: number
  /** Ends the handshake. */
  signal: AbortSignal
  /** `id` is that of the server's request. */
  ask(question: Question, signal: AbortSignal, id: unknown): Promise<Answer>
  hear(notification: McpNotification): void
}

const extensions = new WeakMap<Client, TasksClientExtension>()

/** The tasks of 2026-07-28, for a client that `connect` made. */
export const tasksOf = (client: Client) => extensions.get(client) as TasksClientExtension

export async function connect(transport: Transport, options: ConnectOptions): Promise<Client> {
  const { info, mode, timeoutMs, signal, ask, hear } = options
  const capabilities = capabilitiesOf(options.offers)
  const tasks = new TasksClientExtension()
  const client = new Client(info, {
    capabilities,
    versionNegotiation: { mode },
    extensions: [tasks],
  })

  // The SDK checks each answer against MCP's schema before it is sent.
  const answer = ({ method, params }: Question, { mcpReq }: ClientContext) =>
    ask({ method, params }, mcpReq.signal, mcpReq.id) as Promise<never>
  if (capabilities.elicitation) client.setRequestHandler('elicitation/create', answer)
  if (capabilities.sampling) client.setRequestHandler('sampling/createMessage', answer)
  client.fallbackNotificationHandler = async ({ method, params }) => hear({ method, params })

  const giveUp = () => transport.close()
  signal.addEventListener('abort', giveUp)
  try {
    signal.throwIfAborted()
    await client.connect(transport, { timeout: timeoutMs })
  } catch (error) {
    await giveUp()
    throw error
  } finally {
    signal.removeEventListener('abort', giveUp)
  }
  extensions.set(client, tasks)
  if (client.getProtocolEra() === 'modern') await listenForChanges(client, options)
  return client
}

/**
 * Since 2026-07-28, a server announces only what its client has asked to hear. It resolves once the
 * server has agreed, and asks again whenever the subscription ends.
 */
function listenForChanges(client: Client, { signal, hear }: ConnectOptions): Promise<void> {
  const lists = changingLists(client)
  const filter = Object.fromEntries(lists.map((list) => [`${list}ListChanged`, true]))
  if (lists.length === 0) return Promise.resolve()
  return keepListening(signal, async (opened) => {
    const subscription = await client.listen(filter).catch((error) => {
      // It has no subscriptions. Its lists are still fetched again when they are due.
      if (error.code !== METHOD_NOT_FOUND) throw error
    })
    if (!subscription) return 'stop'
    if (opened() === 'again') for (const it of changeNotices(client)) hear(it)
    await subscription.closed
    return undefined
  })
}

/** A message whose long numbers pass through `JSON.stringify` as marked strings. */
export const withMarks = (message: JSONRPCMessage): JSONRPCMessage =>
  hasExactNumber(message) ? JSON.parse(markNumbers(stringifyJson(message))) : message

/** A tool's data and schemas keep their digits. The SDK wants plain numbers in all other fields. */
export function withoutMarks(message: JSONRPCMessage): JSONRPCMessage {
  const result: Record<string, unknown> = ('result' in message && message.result) || {}
  for (const field of ['structuredContent', 'tools']) {
    if (result[field] !== undefined) result[field] = reviveNumbers(result[field])
  }
  return reviveNumbers(message, Number) as JSONRPCMessage
}
