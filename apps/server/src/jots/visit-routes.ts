import { isCodedError } from '@workbench/common'
import type { Jot } from '@workbench/jots'
import { type Context, Hono } from 'hono'
import { etag, RETAINED_304_HEADERS } from 'hono/etag'
import { limitBody } from '../http/body.ts'
import { sourceOf } from '../http/source.ts'
import type { Services } from '../services.ts'
import { type Address, addressOf } from './address.ts'
import { noFilePage, noJotPage, unlockPage } from './pages.ts'

const ALLOW_ORIGIN = 'access-control-allow-origin'

/** A browser says when a request is a part of some page. Other programs say nothing. */
const isNavigation = (c: Context) => (c.req.header('sec-fetch-dest') ?? 'document') === 'document'

export function visitRoutes({ jots: { visits }, people, settings }: Services) {
  const isSignedIn = async (token: string) => Boolean(await people.signIn.sessions.recognize(token))

  async function serve(c: Context, jot: Jot, { path, asFolder }: Address) {
    const file = await visits.read(jot, path)
    if (!file) {
      return (await visits.read(jot, `${path}/`)) ? c.redirect(asFolder) : noFilePage(c, path)
    }
    return c.body(new Uint8Array(file.content), 200, {
      'content-type': file.type,
      'cache-control': jot.access === 'public' ? 'no-cache' : 'private, no-cache',
    })
  }

  async function admit(c: Context, jot: Jot, address: Address) {
    // A page on another port of this host sends the cookie too, and could include a jot's script.
    const visitor = isNavigation(c) ? await people.visitorOf(c) : undefined
    if (visitor?.user.id === jot.userId) {
      const pass = await visits.issuePass(jot, people.sessionCookie.get(c))
      return c.redirect(address.withPass(pass))
    }
    if (jot.access === 'password') return unlockPage(c, jot.name, 401)
    if (visitor || !isNavigation(c)) return noJotPage(c)
    // The portal signs them in, and sends them back.
    return c.redirect(`/jots?${new URLSearchParams({ open: address.plain })}`)
  }

  return new Hono()
    .get('/:name', (c) => c.redirect(addressOf(c).plain))

    .get('/*', etag({ retainedHeaders: [...RETAINED_304_HEADERS, ALLOW_ORIGIN] }), async (c) => {
      const address = addressOf(c)
      const jot = await visits.find(address.name)
      if (!jot) return noJotPage(c)
      if (!address.pass && jot.access !== 'public') return admit(c, jot, address)

      // To a sandboxed page its own files are another origin's. No cookie counts from here on.
      c.header(ALLOW_ORIGIN, '*')
      if (address.pass && !(await visits.accepts(jot, address.pass, isSignedIn))) {
        return c.redirect(address.plain)
      }
      return serve(c, jot, address)
    })

    .post('/*', limitBody(4, 'KiB'), async (c) => {
      const address = addressOf(c)
      const jot = await visits.find(address.name)
      if (jot?.access !== 'password') return c.redirect(address.plain, 303)
      const password = new URLSearchParams(await c.req.text()).get('password') ?? ''
      try {
        const pass = await visits.unlock(jot, password, sourceOf(c, settings))
        if (pass) return c.redirect(address.withPass(pass), 303)
        return unlockPage(c, jot.name, 401, 'That is not the password.')
      } catch (error) {
        if (!isCodedError(error) || error.code !== 'RATE_LIMITED') throw error
        c.header('retry-after', String(error.details?.retryAfterSec))
        return unlockPage(c, jot.name, 429, error.message)
      }
    })
}
