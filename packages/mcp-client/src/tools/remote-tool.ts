import { parseJson, stringifyJson } from '@workbench/common'
import type { CatalogTool, Viewer } from '@workbench/core'
import { type Effect, invalidArgs, type JsonSchema } from '@workbench/plugin-sdk'
import type { Request } from '../sessions/request.ts'
import type { PreparedTool } from './jobs/prepare-list.ts'
import { runJob, wasStopped } from './jobs/run-job.ts'

// Compiling a pattern or a long schema cannot be interrupted, so those are checked in a thread.
const HAS_PATTERN = /"pattern":"|"patternProperties":/
const LONG_SCHEMA = 8000
const decoder = new TextDecoder()
/** Loaded on first use, since it brings the validator. */
let checkArguments: typeof import('./jobs/check-arguments.ts') | undefined

/** What the tools of one list have in common. */
export interface ToolSource {
  integration: { name: string }
  schemas: Uint8Array
}

/** A tool of an MCP server. It is a class because tens of thousands of them may be in memory. */
export class RemoteTool implements CatalogTool {
  readonly name: string
  readonly effect: Effect
  readonly claimedEffect?: Effect
  readonly integration: { name: string }
  readonly #prepared: PreparedTool
  readonly #source: ToolSource
  #schema?: WeakRef<JsonSchema>
  #calling: Request['tool']

  constructor(name: string, prepared: PreparedTool, source: ToolSource, corrected?: Effect) {
    this.name = name
    this.effect = corrected ?? prepared.effect
    this.claimedEffect = corrected ? undefined : prepared.claimedEffect
    this.integration = source.integration
    this.#prepared = prepared
    this.#source = source
  }

  /** The server's own name for it. */
  get remoteName(): string {
    return this.#prepared.remoteName
  }

  get description(): string {
    return this.#prepared.description
  }

  get title(): string | undefined {
    return this.#prepared.title
  }

  effectOf(): Effect {
    return this.effect
  }

  withEffect(effect: Effect): RemoteTool {
    return new RemoteTool(this.name, this.#prepared, this.#source, effect)
  }

  schema(): JsonSchema {
    let schema = this.#schema?.deref()
    if (!schema) {
      schema = parseJson(this.#schemaText()) as JsonSchema
      this.#schema = new WeakRef(schema)
    }
    return schema
  }

  outputSchema(): JsonSchema | undefined {
    const { schemaEnd, outputEnd } = this.#prepared
    if (outputEnd === schemaEnd) return undefined
    return parseJson(
      decoder.decode(this.#source.schemas.subarray(schemaEnd, outputEnd)),
    ) as JsonSchema
  }

  /** What a session must know to call it. */
  calling(): Request['tool'] {
    this.#calling ??= {
      headerSchema: this.#schemaText().includes('"x-mcp-header"') ? this.schema() : undefined,
      isTaskOnly: this.#prepared.isTaskOnly === true,
    }
    return this.#calling
  }

  async parse(given: unknown, { userId }: Viewer): Promise<unknown> {
    checkArguments ??= await import('./jobs/check-arguments.ts')
    const args = given ?? {}
    const input = { schema: this.#schemaText(), args: argumentsText(args) }
    const needsThread = input.schema.length > LONG_SCHEMA || HAS_PATTERN.test(input.schema)
    const length = needsThread ? Infinity : input.schema.length + input.args.length
    try {
      const changed = await runJob(checkArguments, input, { userId, length })
      return changed === undefined ? args : parseJson(changed)
    } catch (error) {
      // The server checks the arguments too.
      if (wasStopped(error)) return args
      throw error
    }
  }

  #schemaText(): string {
    const { schemaStart, schemaEnd } = this.#prepared
    return decoder.decode(this.#source.schemas.subarray(schemaStart, schemaEnd))
  }
}

function argumentsText(args: unknown): string {
  try {
    return stringifyJson(args)
  } catch {
    throw invalidArgs([{ path: '', message: 'Nested too deeply' }])
  }
}
