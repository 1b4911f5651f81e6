import { unescape as percentDecode } from 'node:querystring'

const CREDENTIAL =
  'auth|authorization|authentication|bearer|credentials?|csrf|xsrf|jwt|key|pass|passcode|passphrase|passwd|password|pat|pin|pwd|secret|sess|session|sid|sig|signature|ticket|token'
/** Words for ids such as a tenant's. Replies repeat such ids, and they grant no access alone. */
const OWNER =
  'account|database|org|organi[sz]ation|project|repo|repository|site|space|team|tenant|user|workspace'
const SETTING = `${OWNER}|accept|agent|branch|country|currency|domain|email|encoding|env|environment|features|format|host|lang|language|locale|mode|model|name|path|region|scopes?|theme|timezone|tools|toolsets?|type|tz|uri|url|username|version|zone`

// These read a name as its words, joined by spaces.
const NAMES_CREDENTIAL = new RegExp(
  `(\\b(${CREDENTIAL})|apikey|token|secret|sessid|sessionid)( id)?$`,
)
const MENTIONS_CREDENTIAL = new RegExp(`\\b(${CREDENTIAL}|sk)\\b`)
const NAMES_SETTING = new RegExp(`\\b(${SETTING})$|\\b(project|space) key$`)
const NAMES_OWNER = new RegExp(`\\b(${OWNER})( id)?$`)

const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i
const SHORT_NUMBER = /^[\d.:-]{1,15}$/
const WORD = /^([A-Z]?[a-z]{1,15}|[A-Z]{1,15}|[A-Z]?[a-z]{2,15}([A-Z][a-z]{2,15}){1,4})$/
const UNPRONOUNCEABLE = /[^aeiouy]{6}/i
const FLAG = /^(true|false|none|null)$/i
const SCHEME = /^(basic|bearer|token|[a-z-]*key) +(?=\S+$)/i

/**
 * The credentials among name and value pairs, such as headers, cookies or a URL's query. Masking a
 * setting would corrupt every reply that holds the same word, so settings are left out. A pair
 * counts if its name says so, or if its value is not plainly words, a date or a short number.
 */
export function secretsIn(pairs: Iterable<readonly [name: string, value: string]>): string[] {
  const found = new Set<string>()
  for (const [name, value] of pairs) {
    const inner = name.toLowerCase() === 'cookie' && value.includes('=') && cookiesIn(value)
    const forms = inner ? secretsIn(inner) : isSecret(name, value) ? credentialParts(value) : []
    for (const form of forms) found.add(form)
  }
  return [...found]
}

/** A credential, and each part of it that would work alone, such as a Basic header's password. */
export function credentialParts(value: string): string[] {
  const bare = unquoted(value).replace(SCHEME, '')
  const pair = /^basic /i.test(value) ? Buffer.from(bare, 'base64').toString() : bare
  // Some services take the key as the user, with an empty or fixed password.
  const [, user = '', password = ''] = /^([^:\s\ufffd]*):(?!\/\/)([^\ufffd]*)$/.exec(pair) ?? []
  const halves = [user, password].filter(looksRandom)
  const parts = [bare, percentDecode(bare), ...(halves.length > 0 ? halves : [password])]
  return [...new Set(parts)].filter(Boolean)
}

/** Whether a text reads as words, a date or a short number, which any reply may hold by chance. */
export function isPlainText(text: string): boolean {
  const isPlain = (piece: string) => isWord(piece) || /^(v?\d{1,4})?$/.test(piece)
  return SHORT_NUMBER.test(text) || text.split(/[\s_.,:;/@=()-]/).every(isPlain)
}

function isSecret(name: string, given: string): boolean {
  const value = percentDecode(unquoted(given))
  const words = wordsOf(name)
  if (SCHEME.test(value) || /\/\/[^/@:]*:[^/@]+@/.test(value)) return true
  if (NAMES_OWNER.test(words) && !MENTIONS_CREDENTIAL.test(words)) {
    if (words.endsWith(' id') ? /^[\w-]{1,36}$/.test(value) : UUID.test(value)) return false
  }
  if (NAMES_SETTING.test(words)) return looksRandom(value)
  if (NAMES_CREDENTIAL.test(words)) return !FLAG.test(value)
  // A passphrase is words too. A list, a path or an address has other punctuation.
  const mayBePassphrase = /^[\w -]{20,}$/.test(value) || MENTIONS_CREDENTIAL.test(wordsOf(value))
  return mayBePassphrase || !isPlainText(value)
}

/** Whether much of it is neither words nor short numbers, as in a generated key. */
function looksRandom(value: string): boolean {
  const pieces = value.match(/[a-z\d]+/gi) ?? []
  const odd = pieces.filter((it) => !SHORT_NUMBER.test(it) && !isWord(it.replace(/\d{1,4}$/, '')))
  return odd.join('').length >= 6
}

const isWord = (text: string) => WORD.test(text) && !UNPRONOUNCEABLE.test(text)

const unquoted = (value: string) => value.trim().replace(/^"(.*)"$/, '$1')

const wordsOf = (name: string) =>
  name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^a-z]+/gi, ' ')
    .trim()
    .toLowerCase()

const cookiesIn = (header: string) =>
  header.split(';').map((cookie) => {
    const at = cookie.indexOf('=')
    return [cookie.slice(0, Math.max(at, 0)), cookie.slice(at + 1)] as const
  })
