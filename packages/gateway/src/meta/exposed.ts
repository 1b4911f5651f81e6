import { CodedError } from '@workbench/common'
import { type Caller, type Catalog, isFailure } from '@workbench/core'
import { allowsIntegration } from '@workbench/policy'
import type { Execute } from '../call/execute.ts'
import type { Image } from '../results/images.ts'
import type { Present } from './execution.ts'
import type { MetaCall, MetaReply } from './meta-tool.ts'

const MAX_INTEGRATIONS = 100

/** Reads the names in `?expose=github,slack`. */
export function parseExposed(values: string[] = []): string[] {
  const names = new Set(values.flatMap((value) => value.split(/[\s,]+/)).filter(Boolean))
  if (names.size <= MAX_INTEGRATIONS) return [...names]
  throw new CodedError('INVALID_REQUEST', `expose names at most ${MAX_INTEGRATIONS} integrations.`)
}

/** Integrations' own tools, for clients that search or approve tools themselves. */
export function exposedTools(catalog: Catalog, execute: Execute, present: Present) {
  async function listOne(caller: Caller, integration: string) {
    if (!allowsIntegration(caller.policy, integration)) return []
    return (await catalog.tools(caller, integration)).map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: tool.schema,
      annotations: {
        readOnlyHint: tool.effect === 'read',
        destructiveHint: tool.effect === 'destructive' || tool.effectVaries,
      },
    }))
  }

  return {
    list: async (caller: Caller, integrations: string[]) =>
      (await Promise.all(integrations.map((name) => listOne(caller, name)))).flat(),

    async call({ caller, signal }: MetaCall, tool: string, args: unknown): Promise<MetaReply> {
      const images: Image[] = []
      const outcome = await execute(caller, { tool, args }, signal)
      const [value = outcome] = await present(caller, [outcome], images)
      if (isFailure(value)) return { value, isError: true }
      const { text, warnings = [], ...data } = value
      const said = typeof text === 'object' ? JSON.stringify(text) : text
      const texts = said === undefined ? warnings : [said, ...warnings]
      return { value: 'resultId' in data ? data : data.result, texts, images }
    },
  }
}
