import { unescape as percentDecode } from 'node:querystring'
import { credentialParts, isPlainText, secretsIn } from '@workbench/common'

/** Path segments after which a server expects its key, as in /s/<key>/mcp. */
const BEFORE_KEY = /^(k|s|sk|(api[-_]?)?key|(access[-_]?)?token|secret)$/i
const PARAMETER = /\w=[^=]/
const MIN_KEY_LENGTH = 8

/** The keys in a server's URL. Ordinary words are left out, since masking them would spoil replies. */
export function keysInUrl(href: string): string[] {
  const { pathname, search } = new URL(href)
  const segments = pathname.split('/')
  const inPath = segments.flatMap((segment, at) => keysInSegment(segment, segments[at - 1] ?? ''))
  return [...new Set([...inPath, ...search.slice(1).split('&').flatMap(keysInParameter)])]
}

/** Those of `keysInUrl` that nothing names as a key. Each may as well be a tenant's id. */
export function possibleIdsInUrl(href: string): string[] {
  const segments = new URL(href).pathname.split('/')
  return segments.flatMap((segment, at) => {
    const before = segments[at - 1] ?? ''
    return PARAMETER.test(segment) || BEFORE_KEY.test(before) ? [] : keysInSegment(segment, before)
  })
}

function keysInSegment(segment: string, before: string): string[] {
  if (PARAMETER.test(segment)) return segment.split(/[;&]/).flatMap(keysInParameter)
  if (segment.length < MIN_KEY_LENGTH) return []
  if (BEFORE_KEY.test(before)) return credentialParts(segment)
  // A name may end in a digit or two, as "context7" and "oauth2" do.
  const words = percentDecode(segment).replace(/(?<=[a-z]{3})\d{1,2}(?![a-z\d])/gi, '')
  // In /tenants/<id>, the segment before names the value, as a header's name would.
  return isPlainText(words) ? [] : secretsIn([[before.replace(/s$/, ''), segment]])
}

function keysInParameter(parameter: string): string[] {
  const at = parameter.indexOf('=')
  if (at < 0) return keysInSegment(parameter, '')
  // Supabase's project_ref is an id, which its replies repeat.
  const name = parameter.slice(0, at).replace(/_ref$/, '_id')
  const value = parameter.slice(at + 1)
  // A server reads "+" in a query as a space, and may echo it so.
  return secretsIn([[name, value]]).flatMap((key) => [key, key.replaceAll('+', ' ')])
}
