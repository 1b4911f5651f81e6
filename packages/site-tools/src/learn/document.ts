// Learned tools as an OpenAPI document, and back.
import type { Replay } from '@workbench/api-tools/replay'
import { CodedError, isRecord } from '@workbench/common'
import type { LearnedTool } from '../recording.ts'

const EXTENSION = 'x-workbench-replay'

export const replayOf = (tool: LearnedTool) => tool.operation as Replay

export function toolOf(
  named: Pick<LearnedTool, 'name' | 'description' | 'method' | 'path'>,
  replay: Replay,
): LearnedTool {
  const { name, description, method, path } = named
  const { effect, notes } = replay
  const args = replay.arguments.map(({ type, example, ...rest }) => ({ ...rest, example }))
  return { name, description, effect, method, path, arguments: args, notes, operation: replay }
}

/** An OpenAPI 3.1 document, which `readApi` of `@workbench/api-tools` reads. */
export function documentOf(site: { title: string; origin: string }, tools: LearnedTool[]): object {
  const paths: Record<string, object> = {}
  const shapes = new Set<string>()
  const names = new Set<string>()
  for (const [position, tool] of tools.entries()) {
    if (names.has(tool.name.toLowerCase())) {
      throw new CodedError('INVALID_REQUEST', `There is already a tool named ${tool.name}.`)
    }
    names.add(tool.name.toLowerCase())
    // OpenAPI allows a path once, whatever its variables are named. A fragment is never sent.
    const shape = tool.path.replace(/\{\w+}/g, '{}')
    const key = shapes.has(shape) ? `${tool.path}#${position + 1}` : tool.path
    shapes.add(shape)
    const variables = new Set(tool.path.match(/(?<=\{)\w+(?=})/g))
    const parameter = { in: 'path', required: true, schema: { type: 'string' } }
    paths[key] = {
      [tool.method.toLowerCase()]: {
        operationId: tool.name,
        description: tool.description,
        parameters: [...variables].map((name) => ({ name, ...parameter })),
        responses: { default: { description: 'The site’s reply' } },
        [EXTENSION]: { ...replayOf(tool), effect: tool.effect },
      },
    }
  }
  const info = { title: site.title, version: '1' }
  return { openapi: '3.1.0', info, servers: [{ url: site.origin }], paths }
}

/** The tools of a document that `documentOf` made, in their order. */
export function toolsIn(document: unknown): LearnedTool[] {
  const paths = isRecord(document) && isRecord(document.paths) ? document.paths : {}
  return Object.entries(paths).flatMap(([key, item]) =>
    Object.entries(Object(item)).flatMap(([method, operation]) => {
      if (!isRecord(operation) || !operation[EXTENSION]) return []
      const named = {
        name: String(operation.operationId),
        description: String(operation.description),
        method: method.toUpperCase(),
        path: key.replace(/#\d+$/, ''),
      }
      return toolOf(named, operation[EXTENSION] as Replay)
    }),
  )
}
