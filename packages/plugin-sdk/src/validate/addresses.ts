import { z } from 'zod'

// The URL parser drops or rewrites these, so the URL used would not be the URL written.
const REWRITTEN = /[\s\p{Cc}\\]/u
const HOST_ENTRY =
  /^(?<scheme>http:\/\/)?\.?(?<host>\[[\da-f:.]+\]|[\p{L}\p{N}_-]+(?:\.[\p{L}\p{N}_-]+)*)\.?(?::(?<port>[1-9]\d*))?$/iu

export function isHttpUrl(text: string): boolean {
  if (REWRITTEN.test(text) || !/^https?:\/\/[^/]/i.test(text) || !URL.canParse(text)) return false
  const { username, password } = new URL(text)
  return !username && !password
}

export function isPath(text: string): boolean {
  return text.startsWith('/') && !text.startsWith('//') && !REWRITTEN.test(text)
}

function parseHostEntry(entry: string) {
  const { scheme, host, port } = HOST_ENTRY.exec(entry)?.groups ?? {}
  const url = `http://${host}:${port ?? 80}`
  if (!host || !URL.canParse(url)) return undefined
  return { scheme, port, hostname: new URL(url).hostname }
}

/** Whether the URL's host is one of the entries, or a subdomain of one. */
export function isOnHosts(url: string, entries: string[]): boolean {
  const hostname = new URL(url).hostname.replace(/\.$/, '')
  return entries.some((entry) => {
    const listed = parseHostEntry(entry)?.hostname
    return listed !== undefined && (hostname === listed || hostname.endsWith(`.${listed}`))
  })
}

function hostSchema(forms: string, allowed: { port?: boolean; scheme?: boolean }) {
  return z.string().refine(
    (entry) => {
      const parts = parseHostEntry(entry)
      return parts && (allowed.port || !parts.port) && (allowed.scheme || !parts.scheme)
    },
    {
      error: ({ input }) =>
        `${JSON.stringify(input)} is not a host. Write ${forms}, with no path and no "*": a host covers its subdomains.`,
    },
  )
}

export const domain = hostSchema('a name such as example.com, without scheme or port', {})
export const hostAndPort = hostSchema('host or host:port', { port: true })
export const allowedHosts = z
  .array(hostSchema('host, host:port or http://host:port', { port: true, scheme: true }))
  .min(1, 'List at least one host, or leave the list out to use the hosts in the code.')

export const HTTP_URL_RULE = 'an http: or https: URL with no white space, user name or password'
export const httpUrl = z.string().refine(isHttpUrl, `Must be ${HTTP_URL_RULE}.`)
export const origins = z
  .array(
    z
      .string()
      .refine(
        (text) => isHttpUrl(text) && new URL(text).origin === text,
        'Must be an origin in lower case, such as https://example.com:8443, with no path or default port.',
      ),
  )
  .min(1, 'List at least one origin.')
export const urlPath = z
  .string()
  .refine(isPath, 'Must be a path that starts with one "/" and has no white space or backslash.')
