import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'

let workbench
let key
beforeAll(async () => {
  workbench = await startWorkbench()
  key = await workbench.createKey()
})
afterAll(() => workbench.close())

const get = (path) => workbench.request('GET', path, { key })

test.each(['/', '/login', '/integrations/newrelic', '/connect/abc', '/cats', '/apis'])(
  '%s is the portal, with its guards',
  async (path) => {
    const { status, headers, text } = await get(path)
    expect(status).toBe(200)
    expect(text).toContain('<div id="root">')
    expect(Object.fromEntries(headers)).toMatchObject({
      'cache-control': 'no-cache',
      'referrer-policy': 'no-referrer',
      'x-content-type-options': 'nosniff',
      'content-security-policy': expect.stringMatching(
        /^default-src 'none';.*frame-ancestors 'none'/,
      ),
    })
    expect(headers.get('content-security-policy')).not.toContain('unsafe')
  },
)

test.each([
  '/api',
  '/api/nothing',
  '/mcp/a/b',
  '/rest/nothing',
  '/c',
  '/oauth/nothing',
  '/.well-known/nothing',
  '/assets/gone.js',
  '/assets/..%2f..%2fworkbench.js',
])('%s is not a page, and is not cached for good', async (path) => {
  const { status, headers } = await get(path)
  expect(status).toBe(404)
  expect(headers.get('content-type')).toContain('json')
  expect(headers.get('cache-control') ?? '').not.toContain('immutable')
})

test('assets are cached for good', async () => {
  const script = /src="(\/assets\/[^"]+\.js)"/.exec((await get('/')).text)[1]
  const { status, headers } = await get(script)
  expect(status).toBe(200)
  expect(headers.get('content-type')).toContain('javascript')
  expect(headers.get('cache-control')).toBe('public, max-age=31536000, immutable')
})

test("a page on another loopback name moves to the public URL's, and the API does not", async () => {
  const other = `http://127.0.0.1:${workbench.port}`
  for (const path of ['/connect/abc?x=1', '//example.com/']) {
    const page = await fetch(other + path, { redirect: 'manual' })
    expect(page.headers.get('location')).toBe(workbench.url + path)
  }
  expect((await fetch(`${other}/api/session/methods`, { redirect: 'manual' })).status).toBe(200)
})

test('a reverse proxy that names loopback gets the page, not a loop', async () => {
  const proxied = await startWorkbench({ env: { SERVER_PUBLIC_URL: 'https://workbench.example' } })
  const { status } = await proxied.request('GET', '/').finally(proxied.close)
  expect(status).toBe(200)
})

test.runIf(hasChromium())(
  'another page cannot frame the portal, as it can /healthz',
  async ({ onTestFinished }) => {
    const framer = await startService((request, response) =>
      response
        .setHeader('content-type', 'text/html')
        .end(`<iframe src="${workbench.url}${request.url}"></iframe>`),
    )
    const browser = await launchChromium()
    onTestFinished(async () => void (await Promise.all([framer.close(), browser.close()])))
    const page = await browser.newPage()

    await page.goto(`${framer.url}/healthz`)
    expect(page.frames()[1].url()).toBe(`${workbench.url}/healthz`)
    await page.goto(`${framer.url}/login`)
    expect(page.frames()[1].url()).toMatch(/^chrome-error:/)
  },
)
