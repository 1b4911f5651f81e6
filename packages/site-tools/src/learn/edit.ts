import type { Replay } from '@workbench/api-tools/replay'
import { CodedError } from '@workbench/common'
import type { LearnedTool, ToolEdit } from '../recording.ts'
import { replayOf, toolOf } from './document.ts'

const TOOL_NAME = /^(?!.*__)[A-Za-z][\w-]{0,47}$/
const ARGUMENT_NAME = /^[A-Za-z]\w{0,63}$/
const MAX_DESCRIPTION = 2000
const MAX_ARGUMENT_DESCRIPTION = 300

function check(isRight: unknown, message: string): asserts isRight {
  if (!isRight) throw new CodedError('INVALID_REQUEST', message)
}

/** The methods that it has or claims to have, by a field such as `_method`. */
function methodsOf({ method }: LearnedTool, { request }: Replay): string[] {
  const { query, headers, body } = request
  const fields = body && ('fields' in body ? body.fields : Object(body.value).object)
  const claimed = [...query, ...headers, ...(fields ?? [])]
    .filter(([name]) => /^(_|x-(http-)?)method(-override)?$/i.test(name))
    .map(([, value]) => String(value).toUpperCase())
  return [method, ...claimed]
}

function editedArguments(replay: Replay, edits: NonNullable<ToolEdit['arguments']>) {
  const byName = new Map(Object.entries(edits))
  for (const name of byName.keys()) {
    check(
      replay.arguments.some((it) => it.name === name),
      `The tool has no argument named ${name}.`,
    )
  }
  const taken = new Set(replay.made.map((it) => it.name))
  return replay.arguments.map(({ fixed: wasFixed, ...it }) => {
    const edit = byName.get(it.name)
    const { name = it.name, description = it.description, fixed = wasFixed } = edit ?? {}
    check(ARGUMENT_NAME.test(name), 'An argument’s name is a letter, then letters, digits or _.')
    check(!taken.has(name), `Two values would be named ${name}.`)
    check(
      description.length <= MAX_ARGUMENT_DESCRIPTION,
      `An argument’s description has at most ${MAX_ARGUMENT_DESCRIPTION} characters.`,
    )
    check(!fixed || it.example !== undefined, `${it.name} cannot be fixed: its value was not kept.`)
    taken.add(name)
    return { ...it, name, description, ...(fixed && { fixed }) }
  })
}

/** The tool with a person's changes. It throws INVALID_REQUEST for one that is not allowed. */
export function editTool(tool: LearnedTool, edit: ToolEdit): LearnedTool {
  const { name = tool.name, description = tool.description, effect = tool.effect } = edit
  const replay = replayOf(tool)
  const methods = methodsOf(tool, replay)
  check(
    TOOL_NAME.test(name),
    'A tool’s name is a letter, then up to 47 letters, digits, hyphens or single underscores.',
  )
  check(!/^(get|send)$/i.test(name), `Every website already has a tool named ${name}.`)
  check(
    description.trim() && description.length <= MAX_DESCRIPTION,
    `A tool needs a description of up to ${MAX_DESCRIPTION} characters.`,
  )
  check(/^(read|write|destructive)$/.test(effect), 'The effect is read, write or destructive.')
  check(
    effect !== 'read' || tool.method === 'GET',
    `A ${tool.method} may write, so it cannot be marked as a read.`,
  )
  check(effect === 'destructive' || !methods.includes('DELETE'), 'A DELETE is always destructive.')

  const args = editedArguments(replay, edit.arguments ?? {})
  const names = new Map(replay.arguments.map((it, at) => [it.name, args[at]?.name]))
  const renamed = (old: unknown) => names.get(String(old)) ?? old
  const inPath = (path: string) => path.replace(/\{(\w+)}/g, (_, old) => `{${renamed(old)}}`)
  // Recorded objects are held as lists of pairs, so these two keys are always the format's own.
  const text = JSON.stringify({ reads: replay.reads, request: replay.request }, (key, value) =>
    key === 'arg' ? renamed(value) : key === 'path' ? inPath(value) : value,
  )
  const edited = { ...replay, ...JSON.parse(text), effect, arguments: args }
  return toolOf({ name, description, method: tool.method, path: inPath(tool.path) }, edited)
}
