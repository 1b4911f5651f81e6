import { isCodedError } from '@workbench/common'
import type { ServedFile } from '@workbench/jots'
import type { Jot } from '@workbench/store'
import { type Context, Hono } from 'hono'
import { etag, RETAINED_304_HEADERS } from 'hono/etag'
import type { Settings } from '../config/settings.ts'
import { limitBody } from '../http/body.ts'
import type { Site } from '../http/site.ts'
import { sourceOf } from '../http/source.ts'
import { siteCookie } from '../people/cookie.ts'
import type { People } from '../people/service.ts'
import { needsPassPage, shellPage, withPageScript } from './frame.ts'
import { noFilePage, noJotPage, unlockPage } from './pages.ts'
import { type Address, addressOf, DESTINATION_HEADERS, destinationOf } from './request.ts'
import type { JotsService } from './service.ts'

const ALLOW_ORIGIN = 'access-control-allow-origin'

const isPage = ({ type }: ServedFile) => type.startsWith('text/html')

const send = (c: Context, jot: Jot, { content, type }: ServedFile) =>
  c.body(new Uint8Array(content), 200, {
    'content-type': type,
    'cache-control': jot.access === 'public' ? 'no-cache' : 'private, no-cache',
  })

export interface VisitDeps {
  jots: Pick<JotsService, 'visits'>
  people: Pick<People, 'signIn' | 'sessionCookie' | 'visitorOf'>
  settings: Pick<Settings, 'TRUST_PROXY'>
  site: Site
}

export function visitRoutes({ jots: { visits }, people, settings, site }: VisitDeps) {
  const isSignedIn = async (token: string) => Boolean(await people.signIn.sessions.recognize(token))
  /** Holds the pass that a password earned. */
  const cookieOf = ({ name }: Jot) => siteCookie(site.publicUrl, `jot_${name}`)

  async function serve(
    c: Context,
    jot: Jot,
    { path, asFolder }: Address,
    reply = (file: ServedFile): Response | Promise<Response> => send(c, jot, file),
  ) {
    const file = await visits.read(jot, path)
    if (file) return reply(file)
    return (await visits.read(jot, `${path}/`)) ? c.redirect(asFolder) : noFilePage(c, path)
  }

  /** A jot that is not public, at its plain address. Cookies say who is asking. */
  async function serveByCookie(c: Context, jot: Jot, address: Address) {
    const destination = destinationOf(c)
    if (destination === 'frame') return needsPassPage(c)
    // A page on another port of this host sends the cookies too, and could include a jot's script.
    // "Save as" looks the same over plain HTTP, so the browser is told to keep the file from pages.
    c.header('cross-origin-resource-policy', 'same-origin')
    const isPart = destination === 'part'
    const show = (pass: () => Promise<string> | string) =>
      serve(c, jot, address, async (file) =>
        isPage(file) && !isPart ? shellPage(c, address, await pass()) : send(c, jot, file),
      )

    const visitor = await people.visitorOf(c)
    if (visitor?.user.id === jot.userId) {
      return show(() => visits.issuePass(jot, people.sessionCookie.get(c)))
    }
    if (jot.access === 'password') {
      const earned = cookieOf(jot).get(c)
      const isUnlocked = earned && (await visits.accepts(jot, earned, isSignedIn))
      return isUnlocked ? show(() => earned) : unlockPage(c, jot.name, 401)
    }
    if (visitor || isPart) return noJotPage(c)
    // The portal signs them in, and sends them back.
    return c.redirect(`/jots?${new URLSearchParams({ open: address.plain })}`)
  }

  /** A pass opens a frame and its parts. In a tab, it would show in the address bar. */
  async function serveByPass(c: Context, jot: Jot, address: Address, pass: string) {
    const destination = destinationOf(c)
    if (destination === 'tab') return c.redirect(address.plain)
    if (!(await visits.accepts(jot, pass, isSignedIn))) {
      return destination === 'part' ? c.redirect(address.plain) : needsPassPage(c)
    }
    const response = await serve(c, jot, address, (file) => {
      if (destination === 'part') return send(c, jot, file)
      if (isPage(file)) return send(c, jot, { ...file, content: withPageScript(file.content) })
      // Such a file cannot leave a tab by script, as a page does, and a download has no address bar.
      if (destination === 'tab or frame') c.header('content-disposition', 'attachment')
      return send(c, jot, file)
    })
    // The page for a missing file has no script either.
    const mayShowPass = response.status === 404 && destination === 'tab or frame'
    return mayShowPass ? c.redirect(address.plain) : response
  }

  return new Hono()
    .get('/:name', (c) => c.redirect(addressOf(c).plain))

    .get('/*', etag({ retainedHeaders: [...RETAINED_304_HEADERS, ALLOW_ORIGIN] }), async (c) => {
      const address = addressOf(c)
      const jot = await visits.find(address.name)
      if (!jot) return noJotPage(c)
      if (address.pass || jot.access !== 'public') c.header('vary', DESTINATION_HEADERS)
      if (!address.pass && jot.access !== 'public') return serveByCookie(c, jot, address)

      // To a sandboxed page its own files are another origin's. No cookie counts from here on.
      c.header(ALLOW_ORIGIN, '*')
      return address.pass ? serveByPass(c, jot, address, address.pass) : serve(c, jot, address)
    })

    .post('/*', limitBody(4, 'KiB'), async (c) => {
      const address = addressOf(c)
      const jot = await visits.find(address.name)
      if (jot?.access !== 'password') return c.redirect(address.plain, 303)
      const password = new URLSearchParams(await c.req.text()).get('password') ?? ''
      try {
        const pass = await visits.unlock(jot, password, sourceOf(c, settings))
        if (!pass) return unlockPage(c, jot.name, 401, 'That is not the password.')
        cookieOf(jot).set(c, pass, visits.passTtlMs)
        return c.redirect(address.plain, 303)
      } catch (error) {
        if (!isCodedError(error) || error.code !== 'RATE_LIMITED') throw error
        c.header('retry-after', String(error.details?.retryAfterSec))
        return unlockPage(c, jot.name, 429, error.message)
      }
    })
}
