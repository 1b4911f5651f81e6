import { type Caller, toFailure } from '@workbench/core'
import { type InputSchema, type JsonSchema, prepareSchema } from '@workbench/plugin-sdk'
import type { Image } from '../results/images.ts'

export interface MetaCall {
  caller: Caller
  signal?: AbortSignal
  /** Tells the client that the call is still alive. Only a tool that `streams` may. */
  progress?(message: string): void
}

export interface MetaReply {
  value: unknown
  /** Further text items, for a value that has no wrapper to hold them. */
  texts?: string[]
  images?: Image[]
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
  streams: boolean
  /** It never rejects: a failure is a reply. */
  call(call: MetaCall, args: unknown): Promise<MetaReply>
}

interface Definition<Args> {
  name: string
  description: string
  inputSchema: InputSchema<Args>
  readOnly: boolean
  streams?: boolean
  run(call: MetaCall, args: Args): Promise<MetaReply> | MetaReply
}

export function defineMetaTool<Args>(definition: Definition<Args>): MetaTool {
  const { name, description, readOnly, streams = false, run } = definition
  const schema = prepareSchema(definition.inputSchema)
  const inputSchema = schema.json()

  return {
    listing: { name, description, inputSchema, annotations: { readOnlyHint: readOnly } },
    streams,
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
