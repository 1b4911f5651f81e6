import { stringifyJson } from '@workbench/common'
import { type AgentLine, type Caller, toFailure } from '@workbench/core'
import { type InputSchema, type JsonSchema, prepareSchema } from '@workbench/plugin-sdk'
import type { Fields } from '../call/server-result.ts'
import type { Media } from '../results/media.ts'

export interface MetaCall {
  caller: Caller
  signal?: AbortSignal
  line?: AgentLine
}

export interface MetaReply {
  value: unknown
  /** Further text items, for a value that has no wrapper to hold them. */
  texts?: string[]
  media?: Media[]
  isError?: boolean
}

/** One of the few tools that an MCP client sees, and through which it reaches all the others. */
export interface MetaTool {
  listing: {
    name: string
    description: string
    inputSchema: JsonSchema
    annotations: { readOnlyHint: boolean }
  }
  /** It never rejects: a failure is a reply. */
  call(call: MetaCall, args: unknown): Promise<MetaReply>
}

interface Definition<Args> {
  name: string
  description: string
  inputSchema: InputSchema<Args>
  readOnly: boolean
  run(call: MetaCall, args: Args): Promise<MetaReply> | MetaReply
}

export function defineMetaTool<Args>(definition: Definition<Args>): MetaTool {
  const { name, description, readOnly, run } = definition
  const schema = prepareSchema(definition.inputSchema)
  const inputSchema = schema.json()

  return {
    listing: { name, description, inputSchema, annotations: { readOnlyHint: readOnly } },
    async call(call, args) {
      try {
        return await run(call, (await schema.parse(args)) as Args)
      } catch (thrown) {
        const failure = toFailure(thrown)
        if (failure.error === 'INVALID_ARGS') failure.schema = inputSchema
        return { value: failure, isError: true }
      }
    },
  }
}

/** A reply as the result of a `tools/call`. */
export function toolResult({ value, texts = [], media = [], isError }: MetaReply): Fields {
  const said = [stringifyJson(value), ...texts].map((text) => ({ type: 'text', text }))
  const content = [...said, ...media]
  return isError ? { content, isError } : { content }
}
