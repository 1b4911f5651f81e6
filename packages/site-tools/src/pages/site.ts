import { unescape as percentDecode } from 'node:querystring'
import { isOverride, ToolError } from '@workbench/plugin-sdk'

export interface Site {
  /** The integration's name, which begins each tool's name. */
  name: string
  /** The site, as descriptions and messages name it. */
  title: string
  /** All that the tools may reach, such as `https://wiki.example.com`. A path is on the first. */
  origins: string[]
  /** The path of the front page, for a site that is under one. `/` by default. */
  home?: string
}

export const refuse = (message: string) => new ToolError('INVALID_ARGS', message)

/** A `blob:` URL has the origin of the URL inside it, so the start of `href` is what counts. */
export const isOnSite = ({ origins }: Site, url: URL) =>
  origins.some((origin) => url.href.startsWith(`${origin}/`))

/** The URL that an agent's `path` names. */
export function locate(site: Site, path: string): URL {
  // A URL parser reads a backslash as a slash and drops tabs, so `/\host` would name a host.
  const isPlain = !/^\s*\/\/|^[^?#]*\\|\p{Cc}/u.test(path)
  const url = isPlain ? URL.parse(path, site.origins[0]) : null
  if (url && isOnSite(site, url)) return url
  throw refuse(
    `The path must start with one "/", or be an address on ${site.origins.join(' or ')} with no user name. Nothing was sent.`,
  )
}

/** The shortest `path` that `locate` takes for a URL. Another site's URL stays whole. */
export function pathOf({ origins }: Site, { href }: URL): string {
  const start = `${origins[0]}/`
  const isPath = href.startsWith(start) && href[start.length] !== '/'
  return isPath ? href.slice(start.length - 1) : href
}

/**
 * A list of what is allowed, since a proxy or an app may trust any other header to name a user, a
 * host or a method.
 */
const HARMLESS_HEADER =
  /^(accept(-language)?|if-(none-)?match|if-(un)?modified-since|prefer|x-requested-with|hx-request|[a-z\d-]+-(version|type))$/i

export function checkHeaders(headers: Record<string, string> = {}): Headers {
  for (const [name, value] of Object.entries(headers)) {
    if (!HARMLESS_HEADER.test(name)) {
      throw refuse(
        `The header "${name}" cannot be set. These can: Accept, Accept-Language, If-Match and its kin, Prefer, X-Requested-With, HX-Request, and names that end in -Type or -Version. The session and its CSRF token are added for you.`,
      )
    }
    if (/[^ -~]/.test(value)) throw refuse(`The header "${name}" must be one line of ASCII.`)
  }
  return new Headers(headers)
}

const LOGOUT =
  /^(.*[:.])?(user|account|do)?[-_]?((log|sign)[-_]?(out|off)|abmelden|ausloggen|d[eé]connexion|cerrar[-_]?sesi[oó]n|uitloggen|wyloguj)(\.(php|aspx?|jsp|do|action|html?|cgi))?$/i
/** Where a site with one script for all its pages names the page. */
const ROUTING_FIELD = /^(do|act(ion)?|cmd|mode?|op|task|r|route|controller|title)$/i
export const CSRF_FIELD = /csrf|xsrf|\wnonce|sesskey|sec\w*tok|authenticity|verificationtoken/i

const PAGING = /page|next|prev|continu|cursor|sync|start|resum/i

/** Whether a query's field guards a link that changes something. Many apps call it just `token`. */
export const isGuardField = (name: string) =>
  CSRF_FIELD.test(name) ||
  (/token$|^nonce$|^form_?key$|^[\da-f]{32}$/i.test(name) && !PAGING.test(name))

const lastStep = (path: string) =>
  path.split('/').findLast(Boolean)?.split(';')[0]?.slice(-100) ?? ''

export function isLogout({ pathname, searchParams }: URL): boolean {
  const routes = [...searchParams].map(([name, value]) => (ROUTING_FIELD.test(name) ? value : name))
  return [percentDecode(pathname), ...routes].some((route) => LOGOUT.test(lastStep(route)))
}

/** Refuses a GET that would do more than read. */
export function checkOnlyReads(site: Site, url: URL): void {
  const names = [...url.searchParams.keys()]
  const override = names.find(isOverride)
  const token = names.find(isGuardField)
  const reason =
    (isLogout(url) && 'looks like a logout, which would end the session') ||
    (override && `has "${override}", which could make it another method`) ||
    (token && `has a token in "${token}", so it probably changes something`)
  if (!reason) return
  throw refuse(
    `This address ${reason}. Nothing was sent. If that is meant, use ${site.name}__send with method GET.`,
  )
}
