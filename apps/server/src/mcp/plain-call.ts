import type { IncomingHttpHeaders } from 'node:http'
import { isRecord } from '@workbench/common'
import { z } from 'zod'
import { LEGACY, MODERN } from './protocol.ts'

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

/**
 * Whether this is a `tools/call` of a shape that the SDK's checks are known to accept. Nearly every
 * call is, and so need not wait for them.
 */
export function isPlainCall(headers: IncomingHttpHeaders, body: unknown): boolean {
  const { accept = '', 'mcp-protocol-version': version } = headers
  if (headers['content-type'] !== 'application/json') return false
  if (!accept.includes('application/json') || !accept.includes('text/event-stream')) return false
  const modern = version === MODERN
  if (!modern && version !== undefined && !LEGACY.includes(version as string)) return false

  const call = (modern ? ModernCall : LegacyCall).safeParse(body).data
  if (!call || headers['mcp-method'] !== (modern ? call.method : undefined)) return false
  return headers['mcp-name'] === (modern ? call.params.name : undefined)
}
