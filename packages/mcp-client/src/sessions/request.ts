import type { Client, McpSubscription, RequestOptions, Tool } from '@modelcontextprotocol/client'
import type { Call } from '@workbench/core'
import type { JsonSchema } from '@workbench/plugin-sdk'
import type { Link } from '../upstream.ts'
import { AnyResult } from './any-result.ts'
import { inRounds } from './rounds.ts'
import type { Requester } from './session.ts'
import { markStateLost } from './state-lost.ts'
import { callAsTask, callTool } from './tasks.ts'

type Fields = Record<string, unknown>

/** The longest that a timer takes. It is given to the SDK where the caller has its own deadline. */
export const NO_TIMEOUT_MS = 2 ** 31 - 1

export interface Request {
  method: string
  params?: Fields
  /** For a tools/call of a listed tool. */
  tool?: {
    /** Given only if it names arguments that MCP repeats in headers. */
    headerSchema?: JsonSchema
    isTaskOnly: boolean
  }
}

/** What a request needs of its call. */
export interface Sender extends Requester, Pick<Call, 'conceal' | 'pace'> {
  /** Called just before the request goes out. */
  sending(): void
  onTimeout?: Call['onTimeout']
}

/** `mayBeAsked` is whether the session takes questions, since looking for them slows a call. */
export function sendRequest(
  link: Link,
  request: Request,
  sender: Sender,
  mayBeAsked = false,
): Promise<Fields> {
  const { signal, pace } = sender
  sender.conceal(link.secrets)
  if (link.timedOut) sender.onTimeout?.(link.timedOut)
  signal.throwIfAborted()
  sender.sending()
  const send = (headers?: Record<string, string>) =>
    dispatch(link.client, request, sender, {
      signal,
      headers,
      timeout: NO_TIMEOUT_MS,
      // Always asked for, since progress also keeps the call from timing out.
      onprogress: ({ progress, total, message }) => sender.progress({ progress, total, message }),
    })
  if (mayBeAsked && link.client.getProtocolEra() === 'legacy') sender.questionIds = new Set()
  const asked = sender.questionIds?.add.bind(sender.questionIds)
  const sent = link.reading ? link.reading({ pace, asked }, send) : send()
  return request.method === 'tools/call' ? sent.then((result) => withNotes(link, result)) : sent
}

/** A tool's result, with what workbench knows of it and the server does not. */
function withNotes(link: Link, result: Fields): Fields {
  const text = result.isError && link.hint?.()
  if (text && Array.isArray(result.content)) result.content.push({ type: 'text', text })
  return link.takeStateLost?.() ? markStateLost(result) : result
}

function dispatch(client: Client, request: Request, sender: Sender, options: RequestOptions) {
  if (client.getProtocolEra() === 'modern') return dispatchModern(client, request, sender, options)
  const { method, params, tool } = request
  // A client that asks for a task itself gets the server's answer as it is.
  if (method !== 'tools/call' || params?.task) {
    return client.request({ method, params }, AnyResult, options)
  }
  if (tool?.isTaskOnly) return callAsTask(client, params, sender, options)
  return client.request({ method, params }, options)
}

function dispatchModern(client: Client, request: Request, sender: Sender, options: RequestOptions) {
  const { method, tool } = request
  let { params } = request
  const state = modernStateOf(client)
  if (REPLACED.includes(method)) return replaced(client, state, request)
  if (state.logLevel) {
    const _meta = { 'io.modelcontextprotocol/logLevel': state.logLevel, ...Object(params?._meta) }
    params = { ...params, _meta }
  }
  options.allowInputRequired = true
  if (method !== 'tools/call') {
    return inRounds(params, sender, (params) =>
      client.request({ method, params }, AnyResult, options),
    )
  }
  // It gets no output schema, since the SDK would refuse a result that does not fit one.
  const toolDefinition = { name: params?.name, inputSchema: tool?.headerSchema ?? {} } as Tool
  const calling = Object.assign(options, { toolDefinition })
  return inRounds(params, sender, (params) => callTool(client, params, sender, calling))
}

/** Requests of the 2025 versions that 2026-07-28 does in other ways. */
const REPLACED = ['ping', 'logging/setLevel', 'resources/subscribe', 'resources/unsubscribe']

interface ModernState {
  logLevel?: unknown
  subscriptions: Map<string, McpSubscription>
}

const states = new WeakMap<Client, ModernState>()

function modernStateOf(client: Client): ModernState {
  let state = states.get(client)
  if (!state) {
    state = { subscriptions: new Map() }
    states.set(client, state)
  }
  return state
}

async function replaced(client: Client, state: ModernState, { method, params }: Request) {
  if (method === 'logging/setLevel') state.logLevel = params?.level
  if (!method.startsWith('resources/')) return {}
  const uri = String(params?.uri)
  await state.subscriptions.get(uri)?.close()
  state.subscriptions.delete(uri)
  if (method === 'resources/subscribe') {
    state.subscriptions.set(uri, await client.listen({ resourceSubscriptions: [uri] }))
  }
  return {}
}
