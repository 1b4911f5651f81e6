import { isRecord } from '@workbench/common'
import type { InputSchema } from '../tool.ts'

/** How a zod 3 or zod 4 schema holds other schemas, in one vocabulary. */
export type ZodNode =
  | { kind: 'leaf' }
  | { kind: 'object'; shape: Record<string, InputSchema>; strips: boolean; rest?: InputSchema }
  | { kind: 'list'; items: InputSchema[]; rest?: InputSchema }
  | { kind: 'wrapper'; inner: InputSchema }
  | { kind: 'union'; options: InputSchema[]; discriminator?: string }
  | { kind: 'intersection'; left: InputSchema; right: InputSchema }
  | { kind: 'pipe'; from?: InputSchema; convert(value: unknown): unknown; to: InputSchema }

/** Fields that definitions have in both versions. Which are set depends on the schema's type. */
interface SharedDefinition {
  innerType?: InputSchema
  catchall?: InputSchema
  items: InputSchema[]
  rest?: InputSchema | null
  valueType: InputSchema
  options: InputSchema[]
  discriminator?: string
  left: InputSchema
  right: InputSchema
  in: InputSchema
  out: InputSchema
  getter(): InputSchema
}

interface Zod4Definition extends SharedDefinition {
  type: string
  shape: Record<string, InputSchema>
  element: InputSchema
}

interface Zod3Definition extends SharedDefinition {
  typeName: string
  type: InputSchema
  shape(): Record<string, InputSchema>
  unknownKeys: string
  schema: InputSchema
  effect: { type: string; transform(value: unknown, ctx: object): unknown }
}

type ZodSchema = InputSchema & { _zod?: { def: Zod4Definition }; _def?: Zod3Definition }

/** Goes by shape, since a plugin may bring its own copy of zod 3 or 4. */
export function isZodSchema(value: unknown): value is InputSchema {
  if (!isRecord(value) || typeof value.parseAsync !== 'function') return false
  return isRecord(value._zod) || isRecord(value._def)
}

const nodes = new WeakMap<InputSchema, ZodNode>()

export function nodeOf(schema: ZodSchema): ZodNode {
  let node = nodes.get(schema)
  if (!node) {
    if (schema._zod) node = fromZod4(schema._zod.def)
    else node = schema._def ? fromZod3(schema._def) : { kind: 'leaf' }
    nodes.set(schema, node)
  }
  return node
}

function fromZod4(def: Zod4Definition): ZodNode {
  switch (def.type) {
    case 'object':
      return { kind: 'object', shape: def.shape, strips: !def.catchall, rest: def.catchall }
    case 'array':
      return { kind: 'list', items: [], rest: def.element }
    default:
      return fromShared(def.type, def)
  }
}

function fromZod3(def: Zod3Definition): ZodNode {
  switch (def.typeName) {
    case 'ZodObject': {
      const catchall: ZodSchema | undefined = def.catchall
      const strips = def.unknownKeys === 'strip' && catchall?._def?.typeName === 'ZodNever'
      return { kind: 'object', shape: def.shape(), strips, rest: catchall }
    }
    case 'ZodArray':
      return { kind: 'list', items: [], rest: def.type }
    case 'ZodBranded':
      return { kind: 'wrapper', inner: def.type }
    case 'ZodEffects': {
      if (def.effect.type !== 'preprocess') return { kind: 'wrapper', inner: def.schema }
      const convert = (value: unknown) => def.effect.transform(value, { addIssue() {}, path: [] })
      return { kind: 'pipe', convert, to: def.schema }
    }
    case 'ZodDiscriminatedUnion':
      return fromShared('union', def)
    case 'ZodPipeline':
      return fromShared('pipe', def)
    default:
      return fromShared(def.typeName.slice('Zod'.length).toLowerCase(), def)
  }
}

function fromShared(type: string, def: SharedDefinition): ZodNode {
  switch (type) {
    case 'record':
      return { kind: 'object', shape: {}, strips: false, rest: def.valueType }
    case 'tuple':
      return { kind: 'list', items: def.items, rest: def.rest ?? undefined }
    case 'union':
      return { kind: 'union', options: def.options, discriminator: def.discriminator }
    case 'intersection':
      return { kind: 'intersection', left: def.left, right: def.right }
    case 'pipe':
      return { kind: 'pipe', from: def.in, convert: (it) => def.in.parseAsync(it), to: def.out }
    case 'lazy':
      return { kind: 'wrapper', inner: def.getter() }
    default:
      return def.innerType ? { kind: 'wrapper', inner: def.innerType } : { kind: 'leaf' }
  }
}
