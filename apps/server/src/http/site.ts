import { CodedError } from '@workbench/common'
import { createMiddleware } from 'hono/factory'

const LOOPBACK = ['localhost', '127.0.0.1', '[::1]']

/** This server's own addresses. */
export interface Site {
  publicUrl: string
  /** The origins of the portal's pages: that of `publicUrl`, under each of loopback's names. */
  origins: Set<string>
  /** What the `Host` header may name. */
  hostnames: Set<string>
}

export function createSite(publicUrl: string): Site {
  const { protocol, hostname, port } = new URL(publicUrl)
  const names = LOOPBACK.includes(hostname) ? LOOPBACK : [hostname]
  return {
    publicUrl,
    origins: new Set(names.map((name) => new URL(`${protocol}//${name}:${port}`).origin)),
    // A reverse proxy may send a loopback name as `Host`. Allowing that is safe, since a page that
    // uses DNS rebinding always sends its own name.
    hostnames: new Set([hostname, ...LOOPBACK]),
  }
}

export const ownHostOnly = ({ hostnames, publicUrl }: Site) =>
  createMiddleware((c, next) => {
    const hostname = c.req.header('host')?.replace(/:\d*$/, '').toLowerCase()
    if (hostname && hostnames.has(hostname)) return next()
    throw new CodedError(
      'FOREIGN_HOST',
      `This server answers as ${publicUrl}. To reach it by another name, set SERVER_PUBLIC_URL.`,
    )
  })

export const ownOriginOnly = ({ origins }: Site) =>
  createMiddleware((c, next) => {
    const origin = c.req.header('origin')
    if (origin === undefined || origins.has(origin)) return next()
    throw new CodedError('FOREIGN_ORIGIN', 'A web page from another origin may not call workbench.')
  })
