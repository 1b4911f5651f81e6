// It brings the SDK's schemas, so it is loaded on first use.
import type { IncomingHttpHeaders } from 'node:http'
import {
  classifyInboundRequest,
  isJsonContentType,
  specTypeSchemas,
} from '@modelcontextprotocol/server'
import {
  INVALID_PARAMS,
  INVALID_REQUEST,
  LEGACY,
  MODERN,
  type RpcError,
  type RpcRequest,
} from './protocol.ts'

const MAX_BATCH = 100
const HEADER_MISMATCH = -32020
const UNSUPPORTED_VERSION = -32022

const SCHEMAS = new Map<string, keyof typeof specTypeSchemas>([
  ['initialize', 'InitializeRequest'],
  ['tools/list', 'ListToolsRequest'],
  ['tools/call', 'CallToolRequest'],
  ['prompts/list', 'ListPromptsRequest'],
  ['prompts/get', 'GetPromptRequest'],
  ['resources/list', 'ListResourcesRequest'],
  ['resources/templates/list', 'ListResourceTemplatesRequest'],
  ['resources/read', 'ReadResourceRequest'],
  ['completion/complete', 'CompleteRequest'],
  ['subscriptions/listen', 'SubscriptionsListenRequest'],
])

/** The parameter that 2026-07-28 repeats in the `Mcp-Name` header. */
const NAMED_BY = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
])

export interface Refusal extends RpcError {
  status: number
}

/** Why a POST breaks the rules of Streamable HTTP or JSON-RPC, if it does. */
export function refusalOf(headers: IncomingHttpHeaders, body: unknown): Refusal | undefined {
  const sent = headers as Record<string, string | undefined>
  if (!isJsonContentType(sent['content-type'] ?? null)) {
    return { status: 415, code: -32000, message: 'The Content-Type must be application/json.' }
  }
  const version = sent['mcp-protocol-version']
  const read = classifyInboundRequest({
    httpMethod: 'POST',
    protocolVersionHeader: version,
    mcpMethodHeader: sent['mcp-method'],
    mcpNameHeader: sent['mcp-name'],
    body,
  })
  if (read.kind === 'reject') {
    return { status: read.httpStatus, code: read.code, message: read.message, data: read.data }
  }
  if (read.kind === 'modern') {
    const { revision } = read.classification
    if (revision !== MODERN) return unsupported(revision, [MODERN])
    return read.messageKind === 'request' ? headerMismatch(sent, body as RpcRequest) : undefined
  }

  if (!sent.accept?.includes('application/json') || !sent.accept.includes('text/event-stream')) {
    const message = 'The client must accept both application/json and text/event-stream.'
    return { status: 406, code: -32000, message }
  }
  if (Array.isArray(body) && body.length > MAX_BATCH) {
    const message = `A batch holds at most ${MAX_BATCH} messages.`
    return { status: 400, code: INVALID_REQUEST, message }
  }
  const isKnown = version === undefined || LEGACY.includes(version) || read.reason === 'initialize'
  return isKnown ? undefined : unsupported(version, LEGACY)
}

const unsupported = (requested: string | undefined, supported: string[]): Refusal => ({
  status: 400,
  code: UNSUPPORTED_VERSION,
  message: `Unsupported protocol version: ${requested}`,
  data: { supported, requested },
})

function headerMismatch(sent: Record<string, string | undefined>, { method, params }: RpcRequest) {
  const name = params?.[NAMED_BY.get(method) ?? '']
  const encoded = /^=\?base64\?(.*)\?=$/.exec(sent['mcp-name'] ?? '')?.[1]
  const sentName =
    encoded === undefined ? sent['mcp-name'] : Buffer.from(encoded, 'base64').toString()
  const header =
    (!sent['mcp-protocol-version'] && 'MCP-Protocol-Version') ||
    (!sent['mcp-method'] && 'Mcp-Method') ||
    (typeof name === 'string' && sentName !== name && 'Mcp-Name')
  if (!header) return undefined
  const message = `The ${header} header is missing, or disagrees with the body.`
  return { status: 400, code: HEADER_MISMATCH, message }
}

/** What is wrong with the parameters of a method that workbench reads. */
export function paramsErrorOf(request: RpcRequest): RpcError | undefined {
  const type = SCHEMAS.get(request.method)
  const [issue] = (type && specTypeSchemas[type]['~standard'].validate(request).issues) ?? []
  if (!issue) return undefined
  const message = `Invalid ${request.method} request: ${issue.path?.join('.')}: ${issue.message}`
  return { code: INVALID_PARAMS, message }
}
