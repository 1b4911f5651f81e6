import { secretsIn } from '@workbench/common'
import { keysInUrl } from '@workbench/remote-mcp'
import { envNameOf } from './variables.ts'

export const URL_IN_TEXT = /\b[a-z][a-z\d+.-]{0,30}:\/\/[^\s"',;]+/gi
/** A password before an `@`, in a URL or in `user:password@host`. `npm:name@1.0` is a package. */
const PASSWORD =
  /\/\/[^\s:/@]{0,200}:[^\s@]{1,500}@|^(?!npm:|jsr:|github:)[^\s:/@]+:(?!\/\/)[^\s@]+@/
const TOKEN_AS_USER = /\/\/[^\s:/@]{16,200}@/
const PAIR = /(?<![\w.-])-{0,2}([A-Za-z][\w.-]{0,60})["']? ?[=:] ?["']?(?=([^\s"';&,}]{1,10}))/g
const FLAG_AND_VALUE = /(?<!\S)--([a-z-]{1,60}) +(?=([^\s-]\S{0,9}))/g
const KNOWN_PREFIX =
  /^(sk|pk|rk|gh[pousr]|github_pat|glpat|xox[a-z]|xapp|ntn|secret|lin_api|hf|tvly|fc)[-_]\S{6,}$/
const SWITCH = /^(true|false|yes|no|on|off|none|null)$/i
const SHORT_NUMBER = /^-?\d{1,6}(\.\d{1,3}){0,3}$/
/** The last word of a name whose value is a setting. */
const SETTING =
  /(^|_)(ACCEPT|AGENT|BRANCH|BROWSER|COLOR|DATABASE|DB|DEBUG|DIALECT|DOMAIN|ENCODING|ENV|ENVIRONMENT|FEATURES|FORMAT|HOST|HOSTNAME|LANG|LANGUAGE|LC_ALL|LEVEL|LOCALE|LOG|MODE|MODEL|NO_PROXY|OPTIONS|PROFILE|PROTOCOL|PROVIDER|REGION|SCHEMA|SCOPES?|TIMEOUT|TIMEZONE|TOOLS|TOOLSETS?|TRANSPORT|TYPE|TZ|VERSION)$|^PG(HOST|DATABASE|SSLMODE)$|^PYTHON/
/** Such an id may look generated, but it opens nothing, and results repeat it. */
const NAMES_ID =
  /(^|_)(BASE|BOARD|CALENDAR|CHANNEL|DATABASE|DATASET|GROUP|GUILD|ORG|ORGANIZATION|PAGE|PROJECT|SPACE|TABLE|TEAM|WORKSPACE)_IDS?$/

/** Whether a variable, flag or header with this name holds a credential, as `API_KEY` does. */
export const namesKey = (name: string) =>
  !/^-*(no|use|skip|disable|enable|require)-/.test(name) &&
  (secretsIn([[name, 'x']]).length > 0 ||
    /(PASSWORD|PASSWD|_PW|KEYS|TOKENS|COOKIES?)$/.test(
      envNameOf(name).replace(/MAX_\w*TOKENS$/, ''),
    ))

/** Under a name that says nothing, `secretsIn` goes by whether the value looks generated. */
const looksGenerated = (text: string) => secretsIn([['name', text]]).length > 0

export const hasPassword = (text: string) => PASSWORD.test(text) || TOKEN_AS_USER.test(text)

function urlHoldsKey(href: string) {
  const url = URL.parse(href)
  if (!url) return false
  // Outside the web, the path is a database's name.
  return (
    keysInUrl(/^(http|ws)s?:$/.test(url.protocol) ? href : `http://host/${url.search}`).length > 0
  )
}

const isToken = (word: string) =>
  KNOWN_PREFIX.test(word) ||
  (/^[\w.+=~/-]{12,}$/.test(word) && /\d|[a-z][A-Z]/.test(word) && looksGenerated(word))

/** Whether something in a text is a key: a password in a URL, a pair such as `token=…`, or a generated word. */
export function holdsKey(text: string): boolean {
  const pairs = [...text.matchAll(PAIR), ...text.matchAll(FLAG_AND_VALUE)]
  const words = text.replace(URL_IN_TEXT, ' ').split(/[\s"',;:{}[\]]+/)
  return (
    hasPassword(text) ||
    /\b(bearer|basic) +[\w+/=.~-]{4}/i.test(text) ||
    pairs.some(([, name = '', value = '']) => namesKey(name) && !SWITCH.test(value)) ||
    (text.match(URL_IN_TEXT) ?? []).some(urlHoldsKey) ||
    words.some(isToken)
  )
}

/** Whether a value is surely a setting. Whatever is in doubt is kept as a secret. */
export function isSetting(name: string, value: string): boolean {
  if (value === '' || SWITCH.test(value)) return true
  if (NAMES_ID.test(envNameOf(name)) && /^[\w, -]+$/.test(value)) return true
  if (namesKey(name) || holdsKey(value)) return false
  const isAddress = /^([a-z][a-z\d+.-]*:\/\/\S+|[\w.-]+:\d{1,5})$/i.test(value)
  return isAddress || SHORT_NUMBER.test(value) || SETTING.test(envNameOf(name))
}

/** Whether a command's argument holds a key. Most arguments are plain words, so here doubt is not enough. */
export function isKeyArgument(flag: string, value: string): boolean {
  if (namesKey(flag)) return value !== '' && !SWITCH.test(value)
  const isId = /_(ID|REF)$/.test(envNameOf(flag)) && /^[\w-]{1,36}$/.test(value)
  return !isId && holdsKey(value)
}
