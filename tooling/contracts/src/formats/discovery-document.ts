import type { Parameter } from '../schema/check-parameters.ts'
import type { Schema } from '../schema/schema.ts'

/** Discovery describes a parameter and a schema alike. */
interface Node {
  $ref?: string
  type?: string
  format?: string
  enum?: string[]
  minimum?: string
  maximum?: string
  items?: Node
  properties?: Record<string, Node>
  additionalProperties?: Node
  /** The ids of the methods that need this property. */
  annotations?: { required?: string[] }
  location?: string
  required?: boolean
  repeated?: boolean
  deprecated?: boolean
}

export interface Method {
  id: string
  httpMethod: string
  path: string
  deprecated?: boolean
  parameters?: Record<string, Node>
  request?: Node
  response?: Node
  supportsMediaDownload?: boolean
  mediaUpload?: { accept: string[]; protocols: { simple: { path: string } } }
}

interface Resource {
  methods?: Record<string, Method>
  resources?: Record<string, Resource>
}

export interface DiscoveryDocument extends Resource {
  rootUrl: string
  servicePath: string
  parameters?: Record<string, Node>
  schemas: Record<string, Node>
}

export function methodsOf({ methods = {}, resources = {} }: Resource): Method[] {
  return [...Object.values(methods), ...Object.values(resources).flatMap(methodsOf)]
}

export function parametersOf(document: DiscoveryDocument, method: Method, location: string) {
  return Object.entries({ ...document.parameters, ...method.parameters })
    .filter(([, node]) => node.location === location)
    .map(([name, node]): Parameter & { deprecated?: boolean } => {
      const value = toSchema(node, method)
      const schema = node.repeated ? { type: 'array', items: value } : value
      return { name, schema, required: node.required, deprecated: node.deprecated }
    })
}

/** The node in OpenAPI's style, as it holds for one method. */
export function toSchema(node: Node, method: Method): Schema {
  const properties = Object.entries(node.properties ?? {})
  const field = (child: Node) => ({
    ...toSchema(child, method),
    // In a patch, null clears a field.
    nullable: method.httpMethod === 'PATCH',
  })
  return {
    $ref: node.$ref,
    type: node.type === 'any' ? undefined : node.type,
    format: node.format === 'google-datetime' ? 'date-time' : node.format,
    enum: node.enum,
    minimum: node.minimum === undefined ? undefined : Number(node.minimum),
    maximum: node.maximum === undefined ? undefined : Number(node.maximum),
    items: node.items && toSchema(node.items, method),
    properties: Object.fromEntries(properties.map(([name, child]) => [name, field(child)])),
    additionalProperties: node.additionalProperties && field(node.additionalProperties),
    required: properties
      .filter(([, child]) => child.annotations?.required?.includes(method.id))
      .map(([name]) => name),
  }
}
