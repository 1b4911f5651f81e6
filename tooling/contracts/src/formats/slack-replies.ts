import { isRecord } from '@workbench/common'
import { type Exchange, jsonOf, succeeded } from '../exchange.ts'
import { checkValue } from '../schema/check-value.ts'
import type { Schema } from '../schema/schema.ts'

/** Slack's OpenAPI file of 2021. Its requests are stale, but what it says of replies still holds. */
export interface OldSlackDocument {
  paths: Record<string, Record<string, { responses: Record<string, { schema?: unknown }> }>>
  definitions: Record<string, unknown>
}

/** The current file names these without describing them. Any other name takes any value. */
const OLD_DEFINITIONS: Record<string, string> = {
  channel: 'defs_channel',
  conversation: 'objs_conversation',
  file: 'objs_file',
  message: 'objs_message',
  response_metadata: 'objs_response_metadata',
  ts: 'defs_ts',
  user: 'objs_user',
}

const ENVELOPE: Schema = { properties: { ok: { type: 'boolean' }, warning: { type: 'string' } } }

/** Either file's dialect, in the one that `checkValue` reads. */
export function toSchema(node: unknown): Schema {
  if (!isRecord(node)) return {}
  const { schema: name, type, items, properties, anyOf, oneOf, additionalProperties } = node
  if (typeof name === 'string') return OLD_DEFINITIONS[name] ? { $ref: OLD_DEFINITIONS[name] } : {}

  // Swagger 2 has no anyOf, so the old file writes alternatives as a list of items.
  const options = anyOf ?? oneOf ?? (type === undefined ? items : undefined)
  if (Array.isArray(options)) return { anyOf: options.map(toSchema) }
  if (Array.isArray(type)) return { anyOf: type.map((type) => toSchema({ ...node, type })) }

  const fields = Object.entries(isRecord(properties) ? properties : {})
  return {
    ...(node as Schema),
    items: toSchema(items),
    properties: Object.fromEntries(fields.map(([key, field]) => [key, toSchema(field)])),
    additionalProperties: isRecord(additionalProperties) ? toSchema(additionalProperties) : true,
  }
}

/** Each file leaves out fields that the other has, so a field is unknown only if both do. */
export function checkReply(
  exchange: Exchange,
  { name, output }: { name: string; output?: unknown },
  old: OldSlackDocument,
): string[] {
  if (!succeeded(exchange)) return []
  const reply = jsonOf(exchange.reply)
  if (!isRecord(reply) || typeof reply.ok !== 'boolean') return ['reply is not JSON with ok']
  if (!reply.ok) return []
  const resolve = (ref: string) => toSchema(old.definitions[ref.replace('#/definitions/', '')])
  const [operation] = Object.values(old.paths[`/${name}`] ?? {})
  const oldOutput = operation?.responses[200]?.schema
  const schema = { allOf: [ENVELOPE, toSchema(output), toSchema(oldOutput)] }
  return checkValue(reply, schema, 'reply', { resolve, partial: true })
}
