import { unescape as decode } from 'node:querystring'
import type { Context } from 'hono'

const ADDRESS = /^\/j\/(?<name>[^/]*)\/?(?:~(?<pass>[\w-]{43})\/)?(?<rest>.*)$/

export interface Address {
  name: string
  /** The token by which a sandboxed page, which sends no cookies, reads a jot that is not public. */
  pass?: string
  /** The file within the jot, decoded. */
  path: string
  /** The same URL without the pass. */
  plain: string
  /** The same URL with a slash after its path. */
  asFolder: string
}

/** Takes `/j/<name>/[~<pass>/]<path>` apart. */
export function addressOf(c: Context): Address {
  const { pathname, search } = new URL(c.req.url)
  const { name = '', pass, rest = '' } = ADDRESS.exec(pathname)?.groups ?? {}
  return {
    name,
    pass,
    path: decode(rest),
    plain: `/j/${name}/${rest}${search}`,
    asFolder: `${pathname}/${search}`,
  }
}

/** Where a reply will go: into a browser's tab, a frame, one of those two, or a part of a page. */
export type Destination = 'tab' | 'frame' | 'tab or frame' | 'part'

export const DESTINATION_HEADERS = 'sec-fetch-dest, accept'

export function destinationOf(c: Context): Destination {
  const said = c.req.header('sec-fetch-dest')
  if (said === 'document') return 'tab'
  if (said) return /^(i?frame|embed|object)$/.test(said) ? 'frame' : 'part'
  // A browser sends that header only over HTTPS or to localhost. Other programs never send it.
  if (c.req.header('accept')?.includes('text/html')) return 'tab or frame'
  return c.req.header('user-agent')?.startsWith('Mozilla/') ? 'part' : 'tab'
}
