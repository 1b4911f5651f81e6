import type { Context } from 'hono'
import { deleteCookie, getCookie, setCookie } from 'hono/cookie'

export interface SiteCookie {
  get(c: Context): string | undefined
  set(c: Context, value: string, ttlMs: number): void
  clear(c: Context): void
}

/** A cookie that no script reads and no other workbench overwrites. */
export function siteCookie(publicUrl: string, purpose: string): SiteCookie {
  const { protocol, port } = new URL(publicUrl)
  const secure = protocol === 'https:'
  // A browser keeps one set of cookies for all the ports of a host.
  const name = `${secure ? '__Host-' : ''}workbench_${purpose}${port && `_${port}`}`
  const attributes = { httpOnly: true, sameSite: 'Lax', path: '/', secure } as const

  return {
    get: (c) => getCookie(c, name),
    set: (c, value, ttlMs) => setCookie(c, name, value, { ...attributes, maxAge: ttlMs / 1000 }),
    clear: (c) => void deleteCookie(c, name, attributes),
  }
}
