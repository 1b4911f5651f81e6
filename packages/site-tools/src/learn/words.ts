// What names and values mean on most websites. Nothing here belongs to one app.
import { wordsOf } from '@workbench/api-tools/replay'

/** A test of a name's words, in any style: `csrfToken`, `X-CSRF-Token` or `user[csrf_token]`. */
const named = (pattern: RegExp) => (name: string) => pattern.test(wordsOf(name).join(' '))

export const isCsrfName = named(/[cx]srf|authenticity|verification token|nonce|sectok|sesskey/)
export const isTokenName = named(
  /[cx]srf|token$|nonce$|sectok|secret$|(api|secret|private|signing) ?key$|sesskey|\b(auth|authorization|jwt|session|sid|sig|signature)( id)?$/,
)
export const isRevisionName = named(
  /\b(rev|revision|version|etag|checksum|hash|sha|if match|if unmodified since)( id)?$|^(base|last) commit/,
)
export const isPasswordName = named(
  /\b(pass|pw|pwd|passwd|password\d?|passphrase|passcode|passwort|otp|totp)( confirm(ation)?)?$|password\d?$/,
)
export const isIdName = named(/\b(ids?|iid|uuid|guid|pk|slug|number|path|file|filename)$/)
/** These choose what a request does or how it is read, so they are never arguments. */
export const isActionName = named(
  /^(do|action|act|op|cmd|command|call|intent|method|operation( name)?|task|route|controller|module)$/,
)
export const isKindName = named(/\b(type|typename|kind|format|encoding|mimetype|jsonrpc|chunk)$/)
export const isTextName = named(
  /\b(title|name|label|subject|summary|description|body|content|text|message|comment|notes?|source|value|email|url)$/,
)
export const isSearchName = named(/^(q|s|query|search|term|keywords?|search (term|query|text))$/)
/** The page itself makes up the values of these. */
export const isMadeName = named(
  /^(id|uuid|guid|key)$|\b(client|request|idempotency|correlation|trace|transaction|mutation|msg|temp|local|nonce)\b/,
)

const anyOf = (words: string) => new Set(words.split(' '))
export const DELETES = anyOf('delete del remove destroy purge trash erase drop wipe revoke clear')
export const VERBS = new Set([
  ...DELETES,
  ...anyOf(
    'new create add edit change update save set rename move copy send submit publish deploy upload import close reopen archive restore approve reject assign cancel start stop run toggle mark lock unlock star unstar watch unwatch subscribe unsubscribe merge enable disable vote reset',
  ),
])
export const FILLERS = anyOf(
  'api rest ajax json index php web app lib exe wp admin graphql gql rpc',
)
const PLACES = anyOf(
  'settings preferences search list view show user users me my all account profile dashboard home status details options actions batch bulk tree raw local',
)

/** Whether a path's segment names a part of the app, and not one of its records. */
export function isRouteWord(segment: string): boolean {
  const words = wordsOf(segment)
  const isKnown = (word = '') => VERBS.has(word) || FILLERS.has(word) || PLACES.has(word)
  return words.every((it) => isKnown(it) || /^v\d+$/.test(it)) || VERBS.has(words[0] ?? '')
}

export const FORMAT = /\.(json|xml|html?|js)$/
export const SCRIPT = /\.(php|aspx?|ashx|jsp|do|action|cgi|pl)$/
/** An ending may be a file's, or name a reply's format, a script or a method such as `issues.create`. */
export function isFileName(segment: string): boolean {
  const ending = /[^.]\.([a-z][a-z\d]{0,7})$/.exec(segment)?.[1]
  return !!ending && !isRouteWord(ending) && !FORMAT.test(segment) && !SCRIPT.test(segment)
}

export const isPlural = (word: string) => /^[a-z_-]{2,}[^su]s$/i.test(word)
export const singular = (word: string) =>
  isPlural(word) ? word.replace(/ies$/, 'y').replace(/(?<=x|ch|sh|ss)es$|(?<!s)s$/, '') : word

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i
export const isHexId = (text: string) => /^[\da-f]{8,32}$/.test(text) && /[a-f]/.test(text)

/** Whether a run of letters and digits changes between the kinds too often to be words. */
function isRandom(run: string): boolean {
  if (/^[\da-f]{12,}$/i.test(run)) return /\d/.test(run) && (/[a-f]/i.test(run) || run.length > 20)
  const pieces = run.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []
  const length = pieces.join('').length
  const isUnspeakable = pieces.some((it) => /[b-df-hj-np-tv-xz]{7}/i.test(it))
  return (pieces.length >= 5 && length / pieces.length < 3.4) || isUnspeakable
}

/** Whether it holds something that looks like a generated key, token or id. */
export function holdsGenerated(text: string): boolean {
  for (const [run] of text.matchAll(/[\w+/-]{12,}/g)) {
    const hasUuid = /[\da-f]{8}(-[\da-f]{4}){3}-/i.test(run)
    const parts = run.split(/[_+/-]/)
    const isLong = parts.some((it) => it.length >= 12 && isRandom(it))
    // Base64 has separators of its own, and so does a date or a slug, which has no mixed case.
    const isBase64 = run.length >= 16 && /[a-z][A-Z]|\d[A-Z]/.test(run) && isRandom(run)
    if (hasUuid || isLong || isBase64) return true
  }
  return false
}

export const isGenerated = (text: string) => !/\s/.test(text) && holdsGenerated(text)

/** Text as it compares, whatever its line endings and the space at its ends. */
export const plain = (text: string) => text.replace(/\r\n?/g, '\n').trim()
