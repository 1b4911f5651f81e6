import type { Description, Mistakes } from '../contract.ts'
import { type Exchange, jsonOf, mediaTypeOf, pathUnder } from '../exchange.ts'
import { checkParameters } from '../schema/check-parameters.ts'
import { checkValue } from '../schema/check-value.ts'
import { checkReply, type OldSlackDocument, toSchema } from './slack-replies.ts'

export interface SlackOptions {
  /** The user scopes that the plugin asks for. */
  scopes: string[]
  /** Methods that are described but no longer served. */
  removed: string[]
}

interface Method {
  http_method: string
  deprecated?: boolean
  /** By kind of token, the scopes of which one is needed. */
  scope?: { user?: string[]; bot?: string[] }
  args: { required?: string[]; properties: Record<string, unknown> }
  output?: unknown
}

const BASE_URL = 'https://slack.com/api'
const FORM = 'application/x-www-form-urlencoded'
const RULES = { resolve: () => ({}) }

function checkArguments(exchange: Exchange, { args }: Method): string[] {
  if (exchange.body !== '' && mediaTypeOf(exchange) !== FORM) return ['body is not a form']
  const { searchParams } = new URL(exchange.url)
  const sent = new URLSearchParams([...searchParams, ...new URLSearchParams(exchange.body)])
  const declared = Object.entries(args.properties)
    // The token belongs in a header, so as an argument it is unknown.
    .filter(([name]) => name !== 'token')
    .map(([name, node]) => ({
      name,
      required: args.required?.includes(name),
      schema: toSchema(node),
    }))

  // A list or an object travels as JSON inside its field.
  const inJson = declared.filter(({ schema }) => ['array', 'object'].includes(schema.type ?? ''))
  const asText = declared.map((it) => (inJson.includes(it) ? { ...it, schema: {} } : it))
  return [
    ...checkParameters(sent, asText, 'args', RULES),
    ...inJson.flatMap(({ name, schema }) =>
      sent
        .getAll(name)
        .flatMap((body) =>
          checkValue(jsonOf({ headers: {}, body }) ?? body, schema, `args.${name}`, RULES),
        ),
    ),
  ]
}

function checkScope({ scope = {} }: Method, granted: string[]): string[] {
  if (!scope.user) return scope.bot ? ['takes no user token'] : []
  const isGranted = scope.user.some((name) => granted.includes(name))
  return isGranted ? [] : [`needs one of the scopes ${scope.user.join(', ')}`]
}

const mistakes: Mistakes = {
  'unknown Slack method': (exchange) => ({ ...exchange, url: `${BASE_URL}/deliberately.wrong` }),
  'unknown form field': (exchange) =>
    exchange.body ? { ...exchange, body: `${exchange.body}&deliberatelyWrong=1` } : undefined,
  'no arguments': (exchange) => ({ ...exchange, url: exchange.url.replace(/\?.*/, ''), body: '' }),
  'unknown reply field'(exchange) {
    const body = JSON.stringify({ ok: true, deliberatelyWrong: 1 })
    return { ...exchange, reply: { ...exchange.reply, status: 200, body } }
  },
}

/** Slack's Web API, called with a user token and with its arguments in the query or a form. */
export function slackMethods({ scopes, removed }: SlackOptions): Description {
  return {
    mistakes,
    load(read) {
      const methods = new Map(Object.entries(read<Record<string, Method>>('slack-methods')))
      const old = read<OldSlackDocument>('slack-openapi-2021')

      return (exchange) => {
        const name = pathUnder(BASE_URL, exchange)?.slice(1) ?? ''
        const method = methods.get(name)
        if (method?.http_method !== exchange.method) return undefined
        const problems = [
          ...checkArguments(exchange, method),
          ...checkScope(method, scopes),
          ...checkReply(exchange, { name, output: method.output }, old),
        ]
        return {
          problems: problems.map((problem) => `${name}: ${problem}`),
          retired: [
            ...(method.deprecated ? [`${name} is deprecated`] : []),
            ...(removed.includes(name) ? [`${name} is removed`] : []),
          ],
        }
      }
    },
  }
}
