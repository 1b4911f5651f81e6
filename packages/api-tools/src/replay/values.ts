// Works out the values of one call, from its arguments and from the replies to its reads.
import { randomBytes, randomUUID } from 'node:crypto'
import { createPacer, ExactNumber, isRecord, stringifyJson, tryParseJson } from '@workbench/common'
import { ToolError } from '@workbench/plugin-sdk'
import { escapeUTF8 } from 'entities/escape'
import { percentEncode, refusal, textOf } from '../http/styles.ts'
import type { MadeValue, ReplayChange, ReplayPlace, ReplayStep, ReplayValue } from './format.ts'
import { type SiteReply, textAt } from './reply.ts'

/** A description may repeat or encode a value many times, and each time counts. */
const MAX_CHARACTERS = 30_000_000

export function make({ kind, length = 16 }: MadeValue): string | number {
  if (kind === 'uuid') return randomUUID()
  if (kind === 'hex') return randomBytes(length).toString('hex').slice(0, length)
  if (kind === 'iso-time') return new Date().toISOString()
  return kind === 'seconds' ? Math.floor(Date.now() / 1000) : Date.now()
}

function numberIn(value: unknown): unknown {
  const number = tryParseJson(textOf(value))
  if (typeof number === 'number' || number instanceof ExactNumber) return number
  throw refusal('', `Expected a number, received ${stringifyJson(value).slice(0, 100)}`)
}

const ENCODERS = {
  json: (value: unknown) => stringifyJson(value),
  quoted: (value: unknown) => JSON.stringify(textOf(value)).slice(1, -1),
  base64: (value: unknown) => Buffer.from(textOf(value)).toString('base64'),
  url: (value: unknown) => percentEncode(textOf(value)),
  html: (value: unknown) => escapeUTF8(textOf(value)),
}

export const missing = (what: string, { url }: SiteReply) =>
  new ToolError(
    'UPSTREAM_ERROR',
    `Nothing was changed, since ${url.pathname} does not have ${what}. Check the arguments, and that this account may do this. If the site has changed, record the job again.`,
  )

export type Evaluate = (value: ReplayValue) => Promise<unknown>

/** `replies` may grow, since a read can use what an earlier one gave. */
export function evaluator(named: Map<string, unknown>, replies: SiteReply[]): Evaluate {
  const pace = createPacer()
  let characters = 0

  function counted<Value>(value: Value, length = textOf(value).length): Value {
    characters += length
    if (characters > MAX_CHARACTERS) throw refusal('', 'The request would be too large')
    return value
  }

  async function all(values: ReplayValue[]) {
    const results: unknown[] = []
    for (const it of values) results.push(await evaluate(it))
    return results
  }

  /** The object that holds what the steps lead to, and its key there. */
  async function follow(root: object, steps: ReplayStep[], reply: SiteReply) {
    let [holder, key]: [object, string | number] = [root, 'json']
    for (const step of steps) {
      const inner: unknown = Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined
      if (typeof inner !== 'object' || !inner) throw missing(`the data “${key}”`, reply)
      holder = inner
      if (typeof step !== 'object') key = step
      else {
        const wanted = textOf(await evaluate(step.is))
        const items: unknown[] = Array.isArray(inner) ? inner : []
        key = items.findIndex((it) => isRecord(it) && textOf(it[step.where]) === wanted)
        if (key < 0) throw missing(`an item whose ${step.where} is “${wanted}”`, reply)
      }
    }
    return { holder, key, value: Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined }
  }

  async function apply(root: object, change: ReplayChange, reply: SiteReply) {
    await pace()
    const { holder, key, value } = await follow(root, change.at, reply)
    if ('add' in change) {
      if (!Array.isArray(value)) throw missing(`the list “${key}”`, reply)
      value[change.first ? 'unshift' : 'push'](await evaluate(change.add))
    } else if (Array.isArray(holder) && value === undefined) throw missing(`item ${key}`, reply)
    else if ('set' in change) Reflect.set(holder, key, await evaluate(change.set))
    else if (Array.isArray(holder)) holder.splice(Number(key), 1)
    else Reflect.deleteProperty(holder, key)
  }

  async function fresh(reply: SiteReply, place: ReplayPlace): Promise<unknown> {
    if (!('at' in place)) {
      const text = await textAt(reply, place)
      if (text === undefined) throw missing(`the value of “${Object.values(place)[0]}”`, reply)
      return counted(text)
    }
    const json = counted(reply.json(), reply.text.length)
    const { key, value } = await follow({ json }, place.at, reply)
    if (value === undefined) throw missing(`the data “${key}”`, reply)
    const root = { json: value }
    for (const change of place.changes ?? []) await apply(root, change, reply)
    return root.json
  }

  async function evaluate(value: ReplayValue): Promise<unknown> {
    if (typeof value !== 'object' || !value) return value
    await pace()
    if ('number' in value) return numberIn(await evaluate(value.number))
    if ('arg' in value) return counted(named.get(value.arg))
    if ('join' in value) return (await all(value.join)).map(textOf).join('')
    if ('list' in value) return all(value.list)
    if ('encode' in value) return counted(ENCODERS[value.encode](await evaluate(value.value)))
    if ('read' in value) return fresh(replies[value.read] as SiteReply, value.place)
    const values = await all(value.object.map(([, it]) => it))
    return Object.fromEntries(value.object.map(([key], at) => [key, values[at]]))
  }
  return evaluate
}
