import { hasChromium, launchChromium } from '@workbench/fixtures/chromium'
import { expect, it, onTestFinished } from 'vitest'
import { runRecipe } from './run.ts'

// Both hosts show the same field, and the site's button leaves for the provider a moment later.
const pageOf = (delayMs) => `<input type="password" oninput="navigator.sendBeacon('/typed')">
  <button onclick="setTimeout(() => location = 'https://sso.test/', ${delayMs})">Go</button>`

it.runIf(hasChromium())("types into the site's own field only without `on`", async () => {
  const browser = await launchChromium()
  onTestFinished(() => browser.close())

  async function hostThatGetsIt(on, delayMs) {
    const context = await browser.newContext()
    await context.route('**', (route) =>
      route.fulfill({ contentType: 'text/html', body: pageOf(delayMs) }),
    )
    const typed = context.waitForEvent('request', (it) => it.url().endsWith('/typed'))
    const reconnect = {
      credentials: [{ key: 'pw', label: 'Password', secret: true }],
      allowHosts: ['sso.test'],
      steps: [{ click: 'button' }, { fill: 'input', value: '{{cred:pw}}', on }],
    }
    const site = { loginUrl: 'https://app.test/', targetDomain: 'app.test' }
    const auth = { type: 'cookie', ...site, session: { dead: { status: [401] } }, reconnect }
    const stop = new AbortController()
    const running = runRecipe({
      auth,
      context,
      credentials: { cred: () => 'x' },
      signal: stop.signal,
    })
    const { host } = new URL((await typed).url())
    stop.abort()
    await running
    return host
  }

  expect(await hostThatGetsIt(undefined, 30_000)).toBe('app.test')
  expect(await hostThatGetsIt('https://sso.test', 500)).toBe('sso.test')
})
