import { isRecord } from '@workbench/common'
import type { JsonSchema } from '@workbench/plugin-sdk'
import type { OpenedOperation, OpenOptions } from '../api.ts'
import type { ReplayOperation } from '../replay/format.ts'
import { openReplay } from '../replay/open.ts'
import { Shapes } from '../schema/shape.ts'
import { viewSchema } from '../schema/view.ts'
import { argumentsOf } from './arguments.ts'
import { bodyWriter } from './body.ts'
import { bodyCheck } from './body-check.ts'
import type { HttpOperation } from './operation.ts'
import {
  applyCursor,
  badCursor,
  isOurCursor,
  type Paging,
  pagingOf,
  readCursor,
  writeCursor,
} from './paging/cursor.ts'
import { nextPage } from './paging/next-page.ts'
import { sender } from './reply.ts'
import { requestWriter } from './request.ts'
import { resultOf, resultSchemaOf, UNREACHABLE } from './result.ts'
import { refusal } from './styles.ts'

type Args = Record<string, unknown>

/** An operation that takes no cursor may still say that it has more pages. */
const NO_PAGING: Paging = { controls: [], allows: () => false }
const CURSOR = {
  type: 'string',
  description: 'The nextCursor of the previous page. Keep the other arguments the same.',
}

/** An operation of a Swagger, OpenAPI or Discovery description. It is prepared on first use. */
export function openHttpOperation(options: OpenOptions): OpenedOperation {
  let prepared: OpenedOperation | undefined
  function ready() {
    prepared ??= prepare(options)
    return prepared
  }
  return {
    schema: (at) => ready().schema(at),
    resultSchema: () => ready().resultSchema(),
    parse: async (args) => ready().parse(args),
    call: (ctx, args, baseUrl) => ready().call(ctx, args, baseUrl),
  }
}

function prepare(options: OpenOptions): OpenedOperation {
  const { title, readPart, siblings } = options
  const { name } = options.operation
  const part = readPart(`operation/${name}`) as HttpOperation | ReplayOperation
  if ('replay' in part) return openReplay(options, part)
  const operation = part
  const { method } = operation
  const shapes = new Shapes((key) => readPart(`schema/${key}`))
  // `fetch` sends no body with these methods.
  const bodies = method === 'GET' || method === 'HEAD' ? [] : operation.bodies
  const declared = argumentsOf(operation, bodyWriter(shapes, bodies))
  const write = requestWriter(operation, declared, siblings)
  const send = sender(title, name, operation)
  const own = declared.parameters.find((it) => it.argument === 'cursor')
  const paging = own && own.in !== 'query' ? undefined : pagingOf(shapes, operation, declared)
  const { check, explain } = bodyCheck(shapes, method, declared)
  let listed: boolean | undefined
  function isListed() {
    listed ??= paging !== undefined && looksPaged(shapes, operation, paging)
    return listed
  }

  // Any GET may answer with a `Link`, so each takes a cursor, but only one that lists shows it.
  const withCursor = (): JsonSchema => {
    const types = new Set(['string', ...shapes.of(own?.schema).types])
    const cursor = own ? { ...CURSOR, type: [...types] } : CURSOR
    return { ...declared.schema, properties: { ...Object(declared.schema.properties), cursor } }
  }
  const checked = paging ? withCursor() : declared.schema
  let shown: JsonSchema | undefined
  let result: { schema?: JsonSchema } | undefined

  function cursorOf({ cursor }: Args) {
    if (!paging || cursor === undefined || cursor === null || cursor === '') return undefined
    if (isOurCursor(cursor)) return readCursor(paging, cursor)
    if (own) return undefined
    // The service's own token, as its reply gave it, works too.
    const taker = paging.controls.find((it) => it.role === 'token')
    if (!taker) throw badCursor()
    return [[taker.name, String(cursor)]] satisfies [string, string][]
  }

  return {
    schema(at) {
      const view = () =>
        viewSchema(shapes, isListed() ? checked : declared.schema, { side: 'request', at })
      if (at) return view()
      shown ??= view()
      return shown
    },
    resultSchema() {
      result ??= { schema: resultSchemaOf(shapes, operation, isListed()) }
      return result.schema
    },
    async parse(given) {
      const takesCursor = Object(given).cursor !== undefined || isListed()
      const args = check(takesCursor ? checked : declared.schema, given)
      cursorOf(args)
      const { media, body } = declared
      if (media && body?.required && (args.body ?? args[media] ?? null) === null) {
        throw refusal('body', `Required, unless ${media} is given`)
      }
      return args
    },
    async call(ctx, given, baseUrl) {
      const parsed = isRecord(given) ? given : {}
      const cursor = cursorOf(parsed)
      const { args, query } =
        paging && cursor
          ? applyCursor(paging, cursor, { ...parsed, cursor: undefined })
          : { args: parsed, query: [] }
      const request = await write(ctx, args, baseUrl, query)
      const { headers, content } = await send(ctx, request).catch((error) => {
        throw explain(error, args)
      })

      const json = 'json' in content ? content.json : undefined
      const page = { url: request.url, headers, json, sent: args.body, cursor: new Map(cursor) }
      const next = nextPage(paging ?? NO_PAGING, page)
      const more = Array.isArray(next)
        ? { nextCursor: writeCursor(paging ?? NO_PAGING, next) }
        : next && UNREACHABLE
      return resultOf(content, more, paging !== undefined && Boolean(parsed.cursor))
    },
  }
}

/** Whether it takes a position, or its reply is a list, is not described, or speaks of a next page. */
function looksPaged(shapes: Shapes, { responses }: HttpOperation, { controls }: Paging): boolean {
  if (controls.length > 0) return true
  const reply = shapes.of(responses[0]?.schema)
  const isList = reply.choices.some(({ types }) => types.includes('array'))
  return isList || reply.names.some((name) => /^(@odata\.)?next|^_links$|^pagination$/i.test(name))
}
