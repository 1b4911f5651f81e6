import type { Readable } from 'node:stream'
import { CodedError, isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import { dataOf, endsAnEvent, splitEvents, withData } from './events.ts'
import { itemsOf } from './messages.ts'

/** A listed tool as the agent sees it. Nothing if the agent may not. */
export type ToolView = (tool: unknown) => unknown

const MAX_MESSAGE_LENGTH = 16 * 2 ** 20

/** A JSON or SSE body with each listed tool as `shows` gives it. All else stays as it was sent. */
export async function* hideTools(body: Readable, isEventStream: boolean, shows: ToolView) {
  let pending = ''
  for await (const chunk of body.setEncoding('utf8')) {
    pending += chunk
    if (pending.length > MAX_MESSAGE_LENGTH) {
      throw new CodedError('RESPONSE_TOO_LARGE', 'A message is too long to check against a policy.')
    }
    if (!isEventStream || !endsAnEvent(pending.slice(-chunk.length - 2))) continue
    // The mark keeps what follows the last complete event apart, even if that is nothing.
    const events = splitEvents(`${pending}.`)
    pending = events.pop()?.slice(0, -1) ?? ''
    for (const event of events) yield Buffer.from(filterEvent(event, shows))
  }
  const rest = isEventStream ? filterEvent(pending, shows) : filterJson(pending, shows)
  yield Buffer.from(rest ?? pending)
}

function filterEvent(event: string, shows: ToolView): string {
  const filtered = filterJson(dataOf(event), shows)
  return filtered === undefined ? event : withData(event, filtered)
}

/** Gives nothing if the text holds no list of tools. */
function filterJson(text: string, shows: ToolView): string | undefined {
  const value = tryParseJson(text)
  let found = false
  for (const message of itemsOf(value)) {
    const result = isRecord(message) && message.result
    if (!isRecord(result) || !Array.isArray(result.tools)) continue
    found = true
    result.tools = result.tools.map(shows).filter((tool) => tool !== undefined)
    // What is left is this agent's own view, which no cache may give to another.
    if (result.cacheScope) result.cacheScope = 'private'
  }
  return found ? stringifyJson(value) : undefined
}
