import type { Parameter } from '../schema/check-parameters.ts'
import type { Schema } from '../schema/schema.ts'
import { mostLiteralFirst } from './path-template.ts'

const METHODS = ['get', 'put', 'post', 'delete', 'patch', 'head'] as const

type Referable<Value> = Value & { $ref?: string }
type Parameters = Referable<Parameter & { in: string; 'x-multi-segment'?: boolean }>[]

/** A request body or a response. */
export interface Payload {
  required?: boolean
  content?: Record<string, { schema?: Schema }>
}

interface OperationObject {
  deprecated?: boolean
  parameters?: Parameters
  requestBody?: Referable<Payload>
  responses?: Record<string, Referable<Payload>>
}

type PathItem = Partial<Record<(typeof METHODS)[number], OperationObject>> & {
  parameters?: Parameters
}

export interface OpenApiDocument {
  paths: Record<string, PathItem>
}

export type Operation = ReturnType<typeof operationsOf>[number]

export function lookUp<Value>(document: OpenApiDocument, ref: string): Value {
  let node: unknown = document
  for (const key of ref.split('/').slice(1)) {
    node = Reflect.get(Object(node), key.replaceAll('~1', '/').replaceAll('~0', '~'))
  }
  if (node === undefined) throw new Error(`The description refers to ${ref}, which it lacks.`)
  return node as Value
}

/** Every operation, with all but its schemas resolved, in the order in which to match them. */
export function operationsOf(document: OpenApiDocument) {
  function resolve<Value>(node: Referable<Value>): Value {
    return node.$ref ? resolve(lookUp<Referable<Value>>(document, node.$ref)) : node
  }

  const operations = Object.entries(document.paths).flatMap(([template, item]) =>
    METHODS.flatMap((method) => {
      const operation = item[method]
      if (!operation) return []
      const { deprecated, parameters = [], requestBody, responses = {} } = operation
      return {
        name: `${method.toUpperCase()} ${template}`,
        method: method.toUpperCase(),
        template,
        deprecated,
        parameters: [...parameters, ...(item.parameters ?? [])].map(resolve),
        requestBody: requestBody && resolve(requestBody),
        responses: new Map(Object.entries(responses).map(([code, it]) => [code, resolve(it)])),
      }
    }),
  )
  return operations.sort(mostLiteralFirst)
}
