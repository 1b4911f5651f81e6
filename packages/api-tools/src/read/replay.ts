// Reads `x-workbench-replay`. Anyone's description may hold it, so it must allow no more than plain
// OpenAPI does: no other host, no write that passes for a read, and no argument that picks the method.
import { isRecord } from '@workbench/common'
import type { Effect } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { isOverride, isSettableHeader } from '../http/overrides.ts'
import type { Replay, ReplayValue } from '../replay/format.ts'
import { makesCredential } from './credentials.ts'
import { type Document, Skip, shown } from './document.ts'
import { MAX_WHOLE_LENGTH } from './limits.ts'
import { refuseEscape } from './paths.ts'

export const REPLAY = 'x-workbench-replay'

const MAX_DEPTH = 100
/** Each may search a whole reply. */
const MAX_SEARCHES = 300
const METHOD_HEADER = /^x-(http-)?method(-override)?$/i

const key = z.string().max(500)
const name = z.string().regex(/^(?!__proto__$)[A-Za-z_]\w{0,63}$/)
const value: z.ZodType<ReplayValue> = z.lazy(() => anyValue)
const pairs = z.array(z.tuple([key, value]))
const ownKey = key.refine((it) => it !== '__proto__')
const at = z.array(z.union([ownKey, z.int().min(0), z.strictObject({ where: key, is: value })]))
const change = z.union([
  z.strictObject({ at: at.min(1), set: value }),
  z.strictObject({ at, add: value, first: z.boolean().optional() }),
  z.strictObject({ at: at.min(1), remove: z.literal(true) }),
])
const place = z.union([
  z.strictObject({ field: key }),
  z.strictObject({ meta: key }),
  z.strictObject({ header: z.enum(['etag', 'last-modified', 'x-csrf-token', 'x-xsrf-token']) }),
  z.strictObject({ at, changes: z.array(change).optional() }),
  z.strictObject({ after: key.min(1), before: key.min(1) }),
])
const anyValue = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.null(),
  z.strictObject({ number: value }),
  z.strictObject({ arg: name }),
  z.strictObject({ join: z.array(value) }),
  z.strictObject({ list: z.array(value) }),
  z.strictObject({ object: pairs }),
  z.strictObject({ encode: z.enum(['json', 'quoted', 'base64', 'url', 'html']), value }),
  z.strictObject({ read: z.int().min(0), place }),
])
const target = {
  origin: key.refine((it) => /^https?:/.test(it) && URL.parse(it)?.origin === it).optional(),
  query: pairs,
  headers: pairs,
}
const names = z.array(key).max(500)
const body = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['json', 'text']), value }),
  z.strictObject({
    type: z.enum(['form', 'multipart']),
    fields: pairs,
    from: z.strictObject({ read: z.int().min(0), has: names, omit: names }).optional(),
    crlf: z.boolean().optional(),
  }),
])
const argument = z.strictObject({
  name,
  type: z.enum(['string', 'path', 'number', 'boolean', 'json', 'file']),
  description: z.string(),
  example: z.unknown().optional(),
  fixed: z.boolean().optional(),
})
const made = z.strictObject({
  name,
  kind: z.enum(['uuid', 'hex', 'milliseconds', 'seconds', 'iso-time']),
  length: z.int().min(1).max(128).optional(),
})
const schema: z.ZodType<Replay> = z.strictObject({
  version: z.literal(1),
  effect: z.enum(['read', 'write', 'destructive']),
  arguments: z.array(argument).max(200),
  made: z.array(made).max(200),
  reads: z.array(z.strictObject({ ...target, path: z.string().startsWith('/') })).max(5),
  request: z.strictObject({ ...target, body: body.optional() }),
  expect: z.discriminatedUnion('reply', [
    z.strictObject({
      reply: z.literal('redirect'),
      to: z.enum(['form', 'home', 'login', 'other']),
    }),
    z.strictObject({ reply: z.literal('json'), keys: names, code: z.number().optional() }),
    z.strictObject({ reply: z.literal('page'), hasForm: z.boolean(), hasError: z.boolean() }),
    z.strictObject({ reply: z.literal('text'), hasError: z.boolean().optional() }),
  ]),
  notes: z.array(z.string()),
})

const refused = (why: string) => new Skip(`Its ${REPLAY} ${why}.`)

/** Every object in it. YAML's aliases can repeat a part without end, so each counts each time. */
function objectsIn(written: unknown, document: Document): Record<string, unknown>[] {
  const found: Record<string, unknown>[] = []
  let length = 0
  function visit(it: unknown, depth: number) {
    const cost = typeof it === 'string' ? it.length + 3 : 5
    length += cost
    document.spend(8 * cost)
    if (depth > MAX_DEPTH || length > MAX_WHOLE_LENGTH) throw refused('is too large or too deep')
    if (isRecord(it)) found.push(it)
    for (const [key, inner] of typeof it === 'object' && it ? Object.entries(it) : []) {
      if (!Array.isArray(it)) length += key.length
      visit(inner, depth + 1)
    }
  }
  visit(written, 0)
  return found
}

const fieldsOf = ({ request: { body } }: Replay) => {
  if (!body) return []
  if ('fields' in body) return body.fields
  return isRecord(body.value) && 'object' in body.value ? body.value.object : []
}

/** The methods that a request claims to have, by a field such as `_method` or by a header. */
function claimedMethods(request: Replay['request'], fields: [string, ReplayValue][] = []) {
  for (const [name] of request.headers) {
    const isSignIn = /^(authorization|cookie)$/i.test(name)
    if (isSignIn || !(isSettableHeader(name) || METHOD_HEADER.test(name))) {
      throw refused(`may not set the header ${shown(name)}`)
    }
  }
  return [
    ...[...request.query, ...fields].filter(([name]) => isOverride(name)),
    ...request.headers.filter(([name]) => METHOD_HEADER.test(name)),
  ].map(([name, value]) => {
    if (typeof value !== 'string') throw refused(`must give ${shown(name)} one fixed value`)
    return value.trim().toUpperCase()
  })
}

function checkReferences(replay: Replay, path: string, document: Document) {
  const { reads, request, made } = replay
  const known = new Set([...replay.arguments, ...made].map((it) => it.name))
  if (known.size < replay.arguments.length + made.length) throw refused('uses a name twice')
  if (replay.arguments.some((it) => it.fixed && it.example === undefined)) {
    throw refused('has a fixed argument with no example')
  }
  let searches = 0
  for (const [position, target] of [...reads, { ...request, path }].entries()) {
    refuseEscape(target.path)
    const objects = objectsIn(target, document)
    const inPath = [...target.path.matchAll(/\{([^{}]*)}/g)].map(([, it]) => it)
    const unknown = [...inPath, ...objects.map((it) => it.arg)].find(
      (it) => it !== undefined && !known.has(String(it)),
    )
    if (unknown !== undefined) throw refused(`has no argument ${shown(String(unknown))}`)
    if (objects.some((it) => Number(it.read) >= position)) {
      throw refused('uses a read that has not been made by then')
    }
    searches += objects.filter((it) => 'read' in it || 'at' in it || 'where' in it).length
  }
  if (searches > MAX_SEARCHES) throw refused(`takes or changes over ${MAX_SEARCHES} values`)
}

/** The extension of the operation with this method and path, and what follows from it. */
export function readReplay(written: unknown, method: string, path: string, document: Document) {
  objectsIn(written, document)
  if (Object(written).version !== 1) throw refused('is of a version that this release cannot read')
  const { data: replay, error } = schema.safeParse(written)
  if (!replay) throw refused(`is not valid at ${shown(error.issues[0]?.path.join('.') ?? '')}`)
  checkReferences(replay, path, document)

  const fields = fieldsOf(replay)
  const methods = [method, ...claimedMethods(replay.request, fields)]
  if (replay.reads.some((it) => claimedMethods(it).length > 0)) {
    throw refused('has a read that claims another method')
  }
  if (/^(GET|HEAD)$/.test(method) && replay.request.body) throw refused(`gives a ${method} a body`)
  const isGet = methods.every((it) => it === 'GET')
  const least = methods.includes('DELETE') ? 'destructive' : isGet ? 'read' : 'write'
  const effect: Effect = replay.effect === 'read' || least === 'destructive' ? least : replay.effect

  for (const it of replay.arguments) it.description = document.plain(it.description, 300)
  return { replay, effect, makesCredential: isAboutCredentials(replay, path, least, fields) }
}

/** A person may rename a tool and change its effect, so only its requests are judged. */
function isAboutCredentials(
  replay: Replay,
  path: string,
  effect: Effect,
  fields: [string, ReplayValue][],
) {
  const actions = [...replay.request.query, ...fields].flatMap(([name, value]) =>
    /^(do|action|op|page|operationName)$/.test(name) && typeof value === 'string' ? value : [],
  )
  const takes = fields.map(([name]) => name)
  const gives = replay.expect.reply === 'json' ? replay.expect.keys : []
  return (
    makesCredential({ effect, path: [path, ...actions].join('/'), takes, gives }) ||
    // What is read can be sent on, and so come back in the result.
    replay.reads.some(
      (it) => !/[cx]srf/i.test(it.path) && makesCredential({ effect: 'read', path: it.path }),
    )
  )
}
