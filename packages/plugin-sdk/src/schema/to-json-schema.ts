import { z } from 'zod'
import { zodToJsonSchema } from 'zod-to-json-schema'
import type { InputSchema } from '../tool.ts'

const ZOD4_OPTIONS = { io: 'input', unrepresentable: 'any' } as const

/** What a caller may send, for a schema from any copy of zod 3 or 4. */
export function toJsonSchema(schema: InputSchema): unknown {
  if (!isZod4(schema)) {
    const zod3Schema = schema as Parameters<typeof zodToJsonSchema>[0]
    return zodToJsonSchema(zod3Schema, { pipeStrategy: 'input' })
  }
  if (typeof schema.toJSONSchema === 'function') return schema.toJSONSchema(ZOD4_OPTIONS)

  // Early copies of zod 4 have no such method, and keep descriptions in a registry of their own.
  return z.toJSONSchema(schema, {
    ...ZOD4_OPTIONS,
    override({ zodSchema, jsonSchema }) {
      if ('meta' in zodSchema && typeof zodSchema.meta === 'function') {
        Object.assign(jsonSchema, zodSchema.meta())
      }
    },
  })
}

function isZod4(schema: InputSchema): schema is z.ZodType {
  return '_zod' in schema
}
