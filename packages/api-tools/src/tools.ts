import { isCodedError, isRecord } from '@workbench/common'
import type { JsonSchema, Tool, ToolContext } from '@workbench/plugin-sdk'
import type { Api, OpenedOperation, Operation } from './api.ts'
import { withoutSharedPath } from './base-url.ts'
import { openOperation } from './open.ts'

export interface ToolsOptions {
  /** The integration's name. Each tool is named `<name>__<operation>`. */
  name: string
  /** By default, the first server that the description names. A function runs for each call. */
  baseUrl?: string | ((ctx: ToolContext) => Promise<string>)
  /** A website's origins. An operation with `x-workbench-replay` runs only if they are given. */
  origins?: string[]
  /** Chooses the operations that get no tool. No other tool's arguments can then reach them. */
  leaveOut?(operation: Operation): boolean | undefined
}

/** A tool for each of the API's `operations`. */
export function toolsOf(api: Api, options: ToolsOptions): Tool[] {
  const { name, baseUrl: given, leaveOut, origins } = options
  const baseUrl =
    given && typeof given === 'string'
      ? withoutSharedPath(given, api.sharedPath)
      : given || api.servers[0]
  if (!baseUrl)
    throw new TypeError(`The description of ${api.title} names no server. Give baseUrl.`)
  const readPart = (key: string) => api.parts[key]
  const all = api.operations.map((it) => ({ ...it, isOff: leaveOut?.(it) }))
  const siblings = () => all
  return all
    .filter((it) => !it.isOff)
    .map((operation): Tool => {
      const opened = openOperation({ title: api.title, operation, readPart, siblings, origins })
      return {
        name: `${name}__${operation.name}`,
        description: operation.description,
        integration: name,
        effect: operation.effect,
        keywords: operation.keywords,
        inputSchema: inputSchemaOf(opened),
        get outputSchema() {
          return opened.resultSchema()
        },
        handler: async (ctx, args) =>
          opened.call(ctx, args, typeof baseUrl === 'string' ? baseUrl : await baseUrl(ctx)),
      }
    })
}

/** As a Standard Schema: https://standardschema.dev */
function inputSchemaOf(opened: OpenedOperation): Tool['inputSchema'] {
  const json = () => {
    const schema = structuredClone(opened.schema())
    for (const argument of Object.values(Object(schema.properties))) allowOthers(argument)
    return schema
  }
  async function validate(args: unknown) {
    try {
      return { value: await opened.parse(args) }
    } catch (error) {
      const issues = isCodedError(error) ? error.details?.issues : undefined
      if (!Array.isArray(issues)) throw error
      return { issues: issues.map(({ path, message }) => ({ path: path ? [path] : [], message })) }
    }
  }
  return {
    '~standard': { vendor: 'workbench', validate, jsonSchema: { input: json, output: json } },
  }
}

/** The SDK refuses a field that an object does not list, unless it says that it takes others. */
function allowOthers(schema: unknown): void {
  if (!isRecord(schema)) return
  const { properties, items, anyOf, additionalProperties }: JsonSchema = schema
  if (properties) schema.additionalProperties = additionalProperties || true
  const inner = [Object.values(Object(properties)), anyOf, items, additionalProperties]
  for (const it of inner.flat()) allowOthers(it)
}
