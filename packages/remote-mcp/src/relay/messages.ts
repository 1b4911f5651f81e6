import type { IncomingHttpHeaders } from 'node:http'
import { CodedError, isRecord } from '@workbench/common'

/** A POST's body: the bytes to send on, and what they parse to. */
export interface JsonBody {
  bytes: Buffer<ArrayBuffer>
  value: unknown
}

export interface Message {
  method?: string
  /** For `tools/call`. */
  tool?: string
  params?: unknown
}

const [QUOTE, COLON, BACKSLASH] = [34, 58, 92]
const ENVELOPE_KEYS = new Set(['jsonrpc', 'id', 'method', 'params', 'result', 'error'])
const PLAIN_JSON = /^application\/json\s*(;\s*charset="?utf-?8"?\s*)?$/i

/** A body's messages, whether or not it is a batch. */
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])

const ambiguous = (why: string) =>
  new CodedError('INVALID_REQUEST', `This agent's policy cannot be checked, because ${why}.`)

/**
 * Reads the messages of a request that a policy will judge. Servers' parsers differ over repeated
 * keys, letter case and charsets, so whatever a server could read another way is refused.
 */
export function readUnambiguously(headers: IncomingHttpHeaders, body?: JsonBody): Message[] {
  if (body && !PLAIN_JSON.test(headers['content-type'] ?? '')) {
    throw ambiguous('the Content-Type is not application/json in UTF-8')
  }
  if (body && keysInText(body.bytes) !== keysInValue(body.value)) {
    throw ambiguous('an object in the body has the same key twice')
  }
  const messages = body ? itemsOf(body.value).map(readMessage) : []
  for (const message of messages.length > 0 ? messages : [{}]) checkHeaders(headers, message)
  return messages
}

export function readMessage(item: unknown): Message {
  if (!isRecord(item) || Object.keys(item).some((key) => !ENVELOPE_KEYS.has(key))) {
    throw ambiguous('the body holds something other than JSON-RPC messages')
  }
  const { method, params } = item
  if (method === undefined) return {}
  if (typeof method !== 'string') throw ambiguous('a method is not a string')
  if (method !== 'tools/call' && method !== 'tools/list' && /tools\W*(call|list)/i.test(method)) {
    throw ambiguous('a method is not spelt as the protocol spells it')
  }
  if (method !== 'tools/call') return { method, params }

  const fields = isRecord(params) ? params : {}
  const names = Object.keys(fields).filter((key) => /^\W*name\W*$/i.test(key))
  if (names.length !== 1 || typeof fields.name !== 'string') {
    throw ambiguous('a tools/call does not name exactly one tool')
  }
  return { method, tool: fields.name, params }
}

/** All that a message asks for, as a person is shown it and as an approval is bound to it. */
export function exactArguments({ tool, params }: Message): unknown {
  const { _meta, ...asked } = isRecord(params) ? params : { params }
  const { name: _name, arguments: args, ...others } = asked as Record<string, unknown>
  return tool !== undefined && Object.keys(others).length === 0 ? args : asked
}

/** A request that goes on the record: a call to a tool, or for a resource or a prompt. */
export interface RelayedCall {
  id: unknown
  method: string
  tool?: string
}

export const isRecorded = (method: unknown): method is string =>
  method === 'tools/call' || method === 'resources/read' || method === 'prompts/get'

export function callsIn(body?: Pick<JsonBody, 'value'>): RelayedCall[] {
  const calls: RelayedCall[] = []
  for (const { id, method, params } of itemsOf(body?.value).filter(isRecord)) {
    if (!isRecorded(method)) continue
    if (method !== 'tools/call') calls.push({ id, method })
    else if (isRecord(params)) calls.push({ id, method, tool: String(params.name) })
  }
  return calls
}

const encoded = (name: string) => `=?base64?${Buffer.from(name).toString('base64')}?=`

function checkHeaders(headers: IncomingHttpHeaders, { method, tool }: Message) {
  const { 'mcp-method': sentMethod = method, 'mcp-name': sentName = tool } = headers
  const nameAgrees = tool === undefined || sentName === tool || sentName === encoded(tool)
  if (sentMethod === method && nameAgrees) return
  const header = nameAgrees ? 'Mcp-Method' : 'Mcp-Name'
  throw new CodedError('HEADER_MISMATCH', `The ${header} header disagrees with the body.`)
}

/** Outside its strings, JSON has one colon for each key. */
function keysInText(json: Buffer): number {
  let count = 0
  let inString = false
  for (let at = 0; at < json.length; at++) {
    const byte = json[at]
    if (byte === QUOTE) inString = !inString
    else if (byte === BACKSLASH) at++
    else if (byte === COLON && !inString) count++
  }
  return count
}

function keysInValue(value: unknown): number {
  if (typeof value !== 'object' || value === null) return 0
  const inner = Object.values(value)
  const own = Array.isArray(value) ? 0 : inner.length
  return inner.reduce((count: number, item) => count + keysInValue(item), own)
}
