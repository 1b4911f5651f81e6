import { tryParseJson } from '@workbench/common'
import { type JsonSchema, ToolError } from '@workbench/plugin-sdk'
import type { OpenedOperation, OpenOptions } from '../api.ts'
import { textOf } from '../http/styles.ts'
import { checkArguments } from '../schema/check.ts'
import { FILE_CONTENT, Shapes } from '../schema/shape.ts'
import { viewSchema } from '../schema/view.ts'
import type { ReplayArgument, ReplayOperation } from './format.ts'

const RULES = { depth: 1, isText: true }
const ONLY_FOR_SITES =
  'Nothing was sent. This operation has x-workbench-replay, which runs only as a learned tool of a website.'

function schemaOf({ type, description, example }: ReplayArgument): JsonSchema {
  if (type === 'file') return { description, allOf: [FILE_CONTENT] }
  const shown = type === 'string' || type === 'path' ? JSON.stringify(example) : textOf(example)
  const isShown = example !== undefined && shown.length <= (type === 'json' ? 1000 : 60)
  return {
    type: type === 'json' ? ['object', 'array'] : type === 'path' ? 'string' : type,
    description: isShown ? `${description} Example: ${shown}`.trim() : description,
  }
}

/** An operation that has the extension `x-workbench-replay`. */
export function openReplay(options: OpenOptions, operation: ReplayOperation): OpenedOperation {
  const offered = operation.replay.arguments.filter((it) => !it.fixed)
  const shapes = new Shapes(() => undefined)
  const schema = {
    type: 'object',
    description: operation.details,
    properties: Object.fromEntries(offered.map((it) => [it.name, schemaOf(it)])),
    required: offered.map((it) => it.name),
    additionalProperties: false,
  }
  let caller: Promise<OpenedOperation['call']> | undefined
  return {
    schema: (at) => viewSchema(shapes, schema, { side: 'request', at }),
    resultSchema: () => undefined,
    async parse(given) {
      const args = { ...checkArguments(shapes, schema, given, () => RULES) }
      // A number and its digits both pass, and JSON must get the kind that was recorded.
      for (const { name, type } of offered) {
        if (type === 'string') args[name] = textOf(args[name])
        if (type === 'number') args[name] = tryParseJson(textOf(args[name])) ?? Number(args[name])
      }
      return args
    },
    async call(ctx, args, baseUrl) {
      // Its reads and its `_method` are requests that a switch or a lender's rule would not see.
      if (!options.origins) throw new ToolError('TOOL_FAILED', ONLY_FOR_SITES)
      caller ??= import('./call.ts').then((it) => it.replayCaller(options, operation))
      return (await caller)(ctx, args, baseUrl)
    },
  }
}
