// A job for `runJob`: takes the tools out of a reply to tools/list.
import { createMask, isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'
import { declaredEffect } from '../../effect.ts'
import { readEvents, writeEvents } from '../../events.ts'

export const moduleUrl = import.meta.url

/** What is kept of a tool that a server lists. */
export interface ListedTool {
  name: string
  title?: string
  description?: string
  /** `null` for one that nests too deeply to be written again. */
  inputSchema: unknown
  outputSchema?: unknown
  annotations?: { title: string }
  effect: Effect
  /** What the server declares, where a review has put a stricter one in `effect`. */
  claimedEffect?: Effect
  isTaskOnly?: true
}

export interface Input {
  /** A whole JSON body, or whole server-sent events. */
  bytes: Uint8Array
  isEventStream: boolean
  secrets: string[]
  /** What the list's limits leave for this page. */
  room: { tools: number; length: number }
}

export interface Page {
  /** One `ListedTool` a line, as JSON, with the secrets masked. */
  lines: Uint8Array
  count: number
  length: number
  /** Whether tools were left out for lack of room. */
  isCut: boolean
}

/** Gives the page, if the text holds one, and the text again with an empty list in its place. */
export function run({ bytes, isEventStream, secrets, room }: Input): { page?: Page; rest: string } {
  let page: Page | undefined

  function withoutTools(json: string): string {
    const value = tryParseJson(json)
    const result = itemsOf(value)
      .map((message) => isRecord(message) && message.result)
      .find((it) => isRecord(it) && Array.isArray(it.tools))
    if (!isRecord(result)) return json
    page = pageOf(itemsOf(result.tools), secrets, room)
    result.tools = []
    return stringifyJson(value)
  }

  const text = new TextDecoder().decode(bytes)
  const emptied = (source: string) =>
    readEvents(source).map((it) =>
      typeof it === 'string' ? it : { ...it, data: withoutTools(it.data) },
    )
  const rest = isEventStream ? writeEvents(emptied(text), text) : withoutTools(text)
  return { page, rest }
}

const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : [value])
const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined)

function pageOf(tools: unknown[], secrets: string[], room: Input['room']): Page {
  const named = tools.filter(isRecord).filter((tool) => typeof tool.name === 'string')
  const kept: ListedTool[] = []
  let lines: string[] = []
  let length = 0
  for (const tool of named.slice(0, room.tools)) {
    const title = textOf(Object(tool.annotations).title)
    const listed: ListedTool = {
      name: String(tool.name),
      title: textOf(tool.title),
      description: textOf(tool.description),
      inputSchema: tool.inputSchema ?? {},
      outputSchema: isRecord(tool.outputSchema) ? tool.outputSchema : undefined,
      annotations: title ? { title } : undefined,
      effect: declaredEffect(tool),
      isTaskOnly: Object(tool.execution).taskSupport === 'required' || undefined,
    }
    let line: string
    try {
      line = stringifyJson(listed)
    } catch {
      listed.inputSchema = null
      listed.outputSchema = undefined
      line = stringifyJson(listed)
    }
    if (length + line.length > room.length) break
    length += line.length
    kept.push(listed)
    lines.push(line)
  }

  if (secrets.length > 0) {
    const mask = createMask(secrets)
    const masked = itemsOf(mask.json(kept))
    if (mask.count() > 0) lines = masked.map((tool) => stringifyJson(tool))
  }
  const count = kept.length
  return {
    lines: Buffer.from([...lines, ''].join('\n')),
    count,
    length,
    isCut: count < named.length,
  }
}
