import type { Context } from 'hono'
import { deleteCookie, getCookie, setCookie } from 'hono/cookie'

/** A cookie that no script reads and no other workbench overwrites. */
export function siteCookie(publicUrl: string, purpose: string) {
  const { protocol, port } = new URL(publicUrl)
  const secure = protocol === 'https:'
  // A browser keeps one set of cookies for all the ports of a host.
  const name = `${secure ? '__Host-' : ''}workbench_${purpose}${port && `_${port}`}`
  const attributes = { httpOnly: true, sameSite: 'Lax', path: '/', secure } as const

  return {
    get: (c: Context) => getCookie(c, name),
    set: (c: Context, value: string, ttlMs: number) =>
      setCookie(c, name, value, { ...attributes, maxAge: ttlMs / 1000 }),
    clear: (c: Context) => void deleteCookie(c, name, attributes),
  }
}
