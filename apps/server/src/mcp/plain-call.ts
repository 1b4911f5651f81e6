import type { IncomingHttpHeaders } from 'node:http'
import { isRecord } from '@workbench/common'
import { z } from 'zod'

export const MODERN = '2026-07-28'
const LEGACY = [undefined, '2025-03-26', '2025-06-18', '2025-11-25']

const Id = z.union([z.string(), z.int()])
const Empty = z.strictObject({})
const text = z.string().optional()

const LegacyMeta = z.strictObject({ progressToken: Id.optional(), 'claudecode/toolUseId': text })

const ModernMeta = LegacyMeta.extend({
  'io.modelcontextprotocol/protocolVersion': z.literal(MODERN),
  'io.modelcontextprotocol/clientInfo': z.strictObject({
    name: z.string(),
    version: z.string(),
    title: text,
    description: text,
    websiteUrl: text,
  }),
  'io.modelcontextprotocol/clientCapabilities': z
    .strictObject({
      roots: z.strictObject({ listChanged: z.boolean() }).partial(),
      sampling: Empty,
      elicitation: z.strictObject({ form: Empty, url: Empty }).partial(),
    })
    .partial(),
})

const callWith = (_meta: z.ZodType) =>
  z.strictObject({
    jsonrpc: z.literal('2.0'),
    id: Id,
    method: z.literal('tools/call'),
    params: z.strictObject({
      name: z.string().regex(/^[\w.-]+$/),
      arguments: z.custom(isRecord).optional(),
      _meta,
    }),
  })

const LegacyCall = callWith(LegacyMeta.optional())
const ModernCall = callWith(ModernMeta)

interface PlainCall {
  id: string | number
  name: string
  args: unknown
  modern: boolean
}

/** Reads a `tools/call` only if it has a shape that the SDK is known to accept, and nothing more. */
export function readPlainCall(headers: IncomingHttpHeaders, body: unknown): PlainCall | undefined {
  const { accept = '', 'mcp-protocol-version': version } = headers
  if (headers['content-type'] !== 'application/json') return undefined
  if (!accept.includes('application/json') || !accept.includes('text/event-stream'))
    return undefined
  const modern = version === MODERN
  if (!modern && !LEGACY.some((known) => known === version)) return undefined

  const call = (modern ? ModernCall : LegacyCall).safeParse(body).data
  if (!call) return undefined
  const { name, arguments: args } = call.params
  if (headers['mcp-method'] !== (modern ? call.method : undefined)) return undefined
  if (headers['mcp-name'] !== (modern ? name : undefined)) return undefined
  // The SDK drops this key, which JSON.parse keeps.
  if (isRecord(args) && Object.hasOwn(args, '__proto__')) return undefined
  return { id: call.id, name, args, modern }
}
