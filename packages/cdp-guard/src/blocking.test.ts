import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { executablePath } from '../test/world.ts'
import { createBlocklist, createPolicy, launchGuarded } from './index.ts'

const REFUSAL = { code: 'HOST_NOT_ALLOWED', details: { reason: 'blocked-by-admin' } }
const SERVICE_WORKER = `onfetch = (event) => event.respondWith(new Response('kept'))`

function serve(request, response) {
  const { pathname, searchParams } = new URL(request.url, 'http://site')
  response.setHeader('access-control-allow-origin', '*')
  if (pathname === '/redirect')
    return response.writeHead(302, { location: searchParams.get('to') }).end()
  if (pathname === '/stream') return new Promise(() => response.writeHead(200).write('more'))
  if (pathname === '/cached') response.setHeader('cache-control', 'max-age=600')
  if (pathname !== '/script') return response.setHeader('content-type', 'text/html').end('<body>')
  return response.setHeader('content-type', 'text/javascript').end(searchParams.get('code'))
}

/** Each runs in a page, and ends once its request has succeeded or failed. */
const WAYS = {
  fetch: (url) => fetch(url).catch(() => {}),
  redirect: (url) => fetch(`/redirect?to=${url}`).catch(() => {}),
  image: (src) =>
    Object.assign(new Image(), { src })
      .decode()
      .catch(() => {}),
  frame: (src) =>
    new Promise((onload) =>
      document.body.append(Object.assign(document.createElement('iframe'), { src, onload })),
    ).then(() => {}),
  worker: (url) =>
    new Promise((done) => {
      const code = `fetch('${url}').finally(() => postMessage(0))`
      new Worker(`/script?code=${encodeURIComponent(code)}`).onmessage = () => done()
    }),
  socket: (url) =>
    new Promise((done) => {
      new WebSocket(url).onclose = () => done()
    }),
}

describe.runIf(hasChromium())('a blocklist that changes under an open browser', () => {
  let site, browser, guarded, blocklist
  const block = (...domains) => {
    blocklist = createBlocklist(domains)
  }
  const at = (name, path = '/') => `http://${name}:${site.port}${path}`
  async function open(url = at('home.localhost')) {
    const page = await guarded.context.newPage()
    await guarded.goto(page, url)
    return page
  }
  beforeAll(async () => {
    block()
    site = await startService(serve)
    browser = await launchGuarded({
      executablePath,
      blocklist: () => blocklist ?? Promise.reject(),
    })
    guarded = await browser.newContext(createPolicy({ loopbackPorts: [site.port] }))
  })
  afterAll(() => Promise.all([browser.close(), site.close()]))

  test('closes every way to a domain, until it is unblocked', async () => {
    const page = await open()
    async function reached() {
      site.requests.length = 0
      for (const [way, run] of Object.entries(WAYS))
        await page.evaluate(run, at('A.ads.localhost.', `/${way}-end`))
      return Object.keys(WAYS).filter((way) =>
        site.requests.some(({ url }) => url === `/${way}-end`),
      )
    }
    block('ads.localhost')
    expect(await reached()).toEqual([])
    const redirect = at('home.localhost', `/redirect?to=${at('ads.localhost')}`)
    for (const url of [at('ads.localhost'), redirect])
      await expect(open(url)).rejects.toMatchObject(REFUSAL)
    block()
    expect(await reached()).toEqual(Object.keys(WAYS))
  })

  test('ends its open connections, pages, frames, cached files and service workers', async () => {
    const [home, shown] = [await open(), await open(at('old.localhost'))]
    await shown.evaluate(async (code) => {
      await navigator.serviceWorker.register(`/script?code=${encodeURIComponent(code)}`)
      await navigator.serviceWorker.ready
    }, SERVICE_WORKER)
    await home.evaluate(WAYS.frame, at('frame.old.localhost'))
    const cached = () =>
      home.evaluate(
        (url) =>
          fetch(url).then(
            (reply) => reply.text(),
            () => 'refused',
          ),
        at('old.localhost', '/cached'),
      )
    expect(await cached()).toBe('<body>')
    await home.evaluate(
      async (urls) => {
        self.cut = []
        for (const url of urls) (await fetch(url)).text().catch(() => cut.push(url))
      },
      [at('old.localhost', '/stream'), at('new.localhost', '/stream')],
    )

    block('old.localhost')
    await shown.waitForEvent('close')
    expect(guarded.whyEnded(shown)).toMatchObject(REFUSAL)
    await expect.poll(() => home.frames()[1].url()).toBe('about:blank')
    await expect.poll(cached).toBe('refused')
    expect(await home.evaluate('cut')).toEqual([at('old.localhost', '/stream')])

    const closed = home.waitForEvent('close')
    await home.evaluate(`void (location = '${at('old.localhost', '/from-worker')}')`)
    await closed
    expect(guarded.whyEnded(home)).toMatchObject(REFUSAL)
  })

  test('refuses every host while the list cannot be read', async () => {
    blocklist = undefined
    await expect(open()).rejects.toMatchObject({ details: { reason: 'check-failed' } })
    block()
  })
})
