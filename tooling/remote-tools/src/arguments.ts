import { isRecord } from '@workbench/common'
import { generateSync, type JsonSchema } from 'json-schema-faker'

const SEED = 1

/** Arguments that fit a schema, the same on every run. */
export function argumentsFor(schema: Record<string, unknown>): Record<string, unknown> {
  const args = generateSync(schema as JsonSchema, { seed: SEED, maxDepth: 50, maxDefaultItems: 1 })
  if (isRecord(args)) return args
  throw new Error(`No arguments could be made for ${JSON.stringify(schema)}`)
}
