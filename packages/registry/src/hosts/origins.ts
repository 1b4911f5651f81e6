import type { ApiKeyField, Integration, ManifestProblem } from '@workbench/plugin-sdk'
import { readStrings, SCHEME_ALONE, type Strings } from './strings.ts'
import type { Node, Part } from './syntax.ts'

/** A gap takes the place of each expression, such as `${region}`, while a string is matched. */
const GAP = '\0'
const URL_START =
  /^(?<scheme>https?|\0):?\/\/(?<host>[\p{L}\p{N}_.\0-]+|\[[\da-f:]+\])(?::(?<port>[\d\0]+))?(?:[/?#]|$)/iu
const HOST_PIECE = /^[a-z\d.-]{0,253}(:\d+)?$/i
/** `a.b` could also be a file name or a property path, so only these endings count as a host. */
const BARE_HOST = /^([a-z\d-]+\.)+(com|net|org|io|dev|cloud|corp|internal|test|example)(:\d+)?$/
const EMPTY_LABEL = /^(\.|$)|\.(\.|$)/
const MAX_PER_STRING = 200

/** Whether a gap is the whole host, one of its labels, or a piece of one. */
type Place = 'host' | 'label' | 'piece'

/** A URL up to its path. Each part may have gaps, and `inHost` has the expressions for the host's. */
interface UrlStart {
  scheme: string
  host: string
  port?: string
  inHost: Node[][]
}

/** The values in a plugin that could fill a gap in a host. */
interface Known {
  strings: Strings
  fields: ApiKeyField[]
  bareHosts: string[]
  /** The hosts, or pieces of one, that a string with expressions in it can become. */
  hostsFrom(template: Part[]): string[]
}

/** Whether the plugin's code decides where its credential may go, as its manifest does not. */
const lacksHostList = ({ auth, pinnedOrigins }: Integration) =>
  !pinnedOrigins &&
  (auth.type === 'apikey' || (auth.type === 'oauth2' && !auth.instance)) &&
  !auth.allowedHosts

/** Gives a plugin that lists no hosts its `writtenOrigins`, and a warning that shows them. */
export function attachOrigins(
  integration: Integration,
  find: (integration: Integration) => string[],
): ManifestProblem[] {
  if (!lacksHostList(integration)) return []
  const origins = find(integration)
  integration.writtenOrigins = origins
  const message = `No hosts are listed, so the credential goes only to a host entered in the connection, or found in the plugin's code. Found: ${origins.join(', ') || 'none'}.`
  return [{ severity: 'warning', field: 'auth.allowedHosts', message, advice: true }]
}

/** The `writtenOrigins` of a plugin with this source code. */
export function findOrigins(integration: Integration, sources: string[]): string[] {
  const { auth } = integration
  const form = auth.type === 'oauth2' ? auth.personalToken : auth
  const fields = form && 'fields' in form ? form.fields.filter(({ secret }) => !secret) : []
  // The manifest may have computed its URLs.
  const strings = readStrings([...sources, JSON.stringify(integration)])
  const bareHosts = strings.all
    .flat()
    .filter((it) => typeof it === 'string')
    .filter((it) => BARE_HOST.test(it))
  // A template may be filled from another template, but no deeper: each level multiplies the work.
  const innermost: Known = { strings, fields, bareHosts: [], hostsFrom: () => [] }
  const seen = new Map<Part[], string[]>()
  function hostsFrom(template: Part[]) {
    const hosts = seen.get(template) ?? hostsIn(template, innermost)
    seen.set(template, hosts)
    return hosts
  }
  const known = { strings, fields, bareHosts, hostsFrom }
  // Tracing a variable can visit every string, and a large plugin repeats the same few hosts.
  const distinct = new Map(strings.all.flatMap(urlStartOf).map((it) => [JSON.stringify(it), it]))
  const origins = [...distinct.values()].flatMap((start) => originsOf(start, known))
  return [...new Set(origins)].sort()
}

/** The string with a gap for each expression, and those expressions. */
function withGaps(parts: Part[]) {
  const pieces = parts.flatMap(withFieldNames)
  const text = pieces.map((part) => (typeof part === 'string' ? part : GAP)).join('')
  return { text, expressions: pieces.filter((part) => typeof part !== 'string') }
}

/** The start of the URL that this string makes, or nothing if it makes none. */
function urlStartOf(parts: Part[]): UrlStart[] {
  const { text, expressions } = withGaps(parts)
  // A string that is only `https://` gets its host elsewhere in the code, so a gap stands for it.
  const url = SCHEME_ALONE.test(text) ? text + GAP : text
  const { scheme, host, port } = URL_START.exec(url)?.groups ?? {}
  if (!scheme || !host) return []
  const inHost = expressions.slice(scheme === GAP ? 1 : 0).slice(0, host.split(GAP).length - 1)
  return [{ scheme, host, port, inHost }]
}

function originsOf({ scheme, host, port, inHost }: UrlStart, known: Known): string[] {
  const hosts = filled(host, inHost, known)
  const portText = port === undefined ? '' : `:${port.split(GAP)[0] || '*'}`
  return (scheme === GAP ? ['http', 'https'] : [scheme])
    .flatMap((it) =>
      hosts.filter((name) => !EMPTY_LABEL.test(name)).map((name) => `${it}://${name}`),
    )
    .flatMap((origin) => normalized(origin, portText) ?? [])
}

function hostsIn(template: Part[], known: Known): string[] {
  const { text, expressions } = withGaps(template)
  const [host = ''] = text.split('/')
  const written = host.replaceAll(GAP, '')
  return /[.-]/.test(written) && HOST_PIECE.test(written) ? filled(host, expressions, known) : []
}

/** Each text that a host, or a piece of one, becomes when its gaps are filled. */
function filled(host: string, expressions: Node[][], known: Known): string[] {
  // An expression right after a complete host name is taken to be the path, and is dropped.
  const [start = '', ...afterGaps] = host
    .replace(/(\.[a-z]{2,}|\.\d+|localhost)\0+$/i, '$1')
    .split(GAP)
  let hosts = [start]
  for (const [index, after] of afterGaps.entries()) {
    const before = afterGaps[index - 1] ?? start
    const isFirst = index === 0 && start === ''
    const isLabel = (isFirst || /[.-]$/.test(before)) && /^([.-]|$)/.test(after)
    const place = isFirst && after === '' ? 'host' : isLabel ? 'label' : 'piece'
    const fills = fillsOf(expressions[index] ?? [], place, known).slice(0, MAX_PER_STRING)
    // In `https://${host}${path}`, the second expression is no part of the host.
    if (!isFirst && index === afterGaps.length - 1 && after === '') fills.push('')
    hosts = hosts.flatMap((it) => fills.map((fill) => it + fill + after)).slice(0, MAX_PER_STRING)
  }
  return hosts
}

/** A manifest's base URL names a field as `{key}`. */
function withFieldNames(part: Part): Part[] {
  if (typeof part !== 'string') return [part]
  return part
    .split(/\{([\w.-]+)\}/)
    .map((value, index) => (index % 2 === 0 ? value : [{ kind: 'word', value }]))
}

/**
 * What may stand for an expression in a host: strings that the code gives it, and the connection's
 * fields. Never a wildcard, since on a shared domain anyone can own the next subdomain.
 */
function fillsOf(expression: Node[], place: Place, known: Known): string[] {
  const { strings, fields, bareHosts } = known
  const { names, values, templates } = strings.trace(expression)
  const named = fields.filter(({ key }) => names.has(key) || values.has(key))
  const written = [...values].filter((value) => !fields.some(({ key }) => key === value))
  const composed = [...templates].flatMap(known.hostsFrom)
  // Tracing fails when a value is renamed. A label that leads to no field may come from any.
  const guessed = fields.filter(({ options }) => !options || written.length + composed.length === 0)
  const sources = named.length === 0 && place === 'label' ? guessed : named
  const entered = sources.filter(({ options }) => !options).map(({ key }) => `{${key}}`)
  const fixed = [...written, ...sources.flatMap(({ options }) => options ?? [])]
    .map((it) => it.replace(/(?<=.)\/.*/s, ''))
    .filter((it) => HOST_PIECE.test(it))
  if (place !== 'host') return [...fixed, ...composed, ...entered]
  const whole = [...fixed, ...composed].filter((it) => /[.:{]|^localhost$/.test(it))
  return whole.length + entered.length > 0 ? [...whole, ...entered] : [...bareHosts]
}

function normalized(origin: string, port: string): string | undefined {
  if (origin.includes('{')) return origin + port
  if (port !== ':*') return URL.parse(origin + port)?.origin
  return URL.canParse(origin) ? new URL(origin).origin + port : undefined
}
