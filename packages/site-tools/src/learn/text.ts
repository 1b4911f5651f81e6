// Finds what was typed inside a longer text, in whatever way it was encoded there.
import type { ReplayValue } from '@workbench/api-tools/replay'
import { isGraphqlText } from './actions.ts'
import { addArgument, argumentWith, type Draft, inKindOf, mayKeep, Unusable } from './draft.ts'
import { plain } from './words.ts'

type Encoding = 'quoted' | 'url' | 'html' | undefined

const MIN_LENGTH = 3
/** More words than this around an argument are content, which a call must not send again as it was. */
const MAX_FRAME = 40
const IN_WORD = /[\p{L}\d]/u
const STRING_LITERAL = /(\w+)(\s*:\s*")((?:[^"\\]|\\.)+)(?=")/g

const inHtml = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;')

function spellingsOf(text: string, encoding: Encoding): string[] {
  if (encoding === 'html') {
    return [inHtml(text), inHtml(text).replaceAll('"', '&quot;').replaceAll("'", '&#39;')]
  }
  if (encoding === 'quoted') return [JSON.stringify(text).slice(1, -1)]
  if (!encoding) return [text]
  const inForm = String(new URLSearchParams({ v: text })).slice(2)
  return [
    inForm.replaceAll('+', '%20'),
    inForm,
    inForm.replaceAll('+', '%20').replaceAll('%2F', '/'),
  ]
}

export function typedArgument(draft: Draft, name: string, value: unknown): ReplayValue {
  const { label = '' } = draft.job.typed.get(plain(String(value))) ?? {}
  const isTelling = /[a-z]{3}|^[qs]$/i.test(name) && !/^(value|data|input)$/.test(name)
  const wanted = { name: isTelling || !label ? name : label, value, description: label }
  return inKindOf(draft, argumentWith(draft, name, value) ?? addArgument(draft, wanted), value)
}

const encoded = (encode: Encoding, value: ReplayValue) => (encode ? { encode, value } : value)

/** A GraphQL document, in which each string is an argument. No argument can end its string. */
export function graphqlText(draft: Draft, text: string): ReplayValue {
  const join: ReplayValue[] = []
  let copied = 0
  for (const { 1: name = '', 2: lead = '', 3: literal = '', index } of text.matchAll(
    STRING_LITERAL,
  )) {
    const start = index + name.length + lead.length
    let value: string
    try {
      value = JSON.parse(`"${literal}"`)
    } catch {
      throw new Unusable('Its GraphQL has a string that cannot be read.')
    }
    join.push(text.slice(copied, start), encoded('quoted', typedArgument(draft, name, value)))
    copied = start + literal.length
  }
  return copied === 0 ? text : { join: [...join, text.slice(copied)] }
}

/** The text with an argument for each typed or known value in it. Nothing if it holds none. */
export function withArguments(draft: Draft, name: string, given: string): ReplayValue | undefined {
  const { typed } = draft.job
  const decoded = /^[\w+/-]{4,}={0,2}$/.test(given) && Buffer.from(given, 'base64').toString()
  if (decoded && decoded.length >= MIN_LENGTH && typed.has(plain(decoded))) {
    return { encode: 'base64', value: typedArgument(draft, name, decoded) }
  }
  const text = given.replaceAll('\r\n', '\n')
  const isAddress = /^(\/|https?:)\S*$/.test(text)
  const isQuoted = isGraphqlText(text)
  const encoding = /^\s*</.test(text) ? 'html' : isAddress ? 'url' : isQuoted ? 'quoted' : undefined
  const known = draft.arguments.filter((it) => !it.argument.fixed).map((it) => it.text)
  const values = [...new Set([...typed.keys(), ...known])]
    .filter((it) => it.length >= MIN_LENGTH && it.length <= text.length)
    .sort((a, b) => b.length - a.length)

  let pieces: (string | { value: string })[] = [text]
  for (const value of values) {
    for (const spelling of new Set(spellingsOf(value, encoding))) {
      pieces = pieces.flatMap((it) => (typeof it === 'string' ? split(it, spelling, value) : it))
    }
  }
  const rest = pieces.filter((it) => typeof it === 'string')
  const frame = rest
    .join('')
    .replace(/<[^<>]*>/g, '')
    .trim()
  const isContent = frame.length > MAX_FRAME && !isAddress
  if (pieces.length === 1 || pieces.length > 50 || isContent || !mayKeep(draft, rest))
    return undefined
  const join = pieces.map((it) =>
    typeof it === 'string' ? it : encoded(encoding, typedArgument(draft, name, it.value)),
  )
  return { join: join.filter((it) => it !== '') }
}

/** Cuts the text around each place where the spelling stands as whole words. */
function split(text: string, spelling: string, value: string) {
  const pieces: (string | { value: string })[] = []
  let copied = 0
  for (
    let at = text.indexOf(spelling);
    at >= 0;
    at = text.indexOf(spelling, at + spelling.length)
  ) {
    const [before = '', after = ''] = [text[at - 1], text[at + spelling.length]]
    const isTag = /<\/?$/.test(text.slice(Math.max(at - 2, 0), at))
    if (IN_WORD.test(before + after) || isTag) continue
    pieces.push(text.slice(copied, at), { value })
    copied = at + spelling.length
  }
  return [...pieces, text.slice(copied)]
}
