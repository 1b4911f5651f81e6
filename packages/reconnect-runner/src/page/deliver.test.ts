import { hasChromium } from '@workbench/fixtures/chromium'
import { describe, expect, it } from 'vitest'
import { shareBrowser } from '../../test/browser.ts'
import { holdLimits, STEP_MS } from '../../test/limits.ts'
import { APP, FIELD, FILL, PASSWORD, state } from '../../test/staged.ts'
import { deliver } from './deliver.ts'
import { openWorld } from './world.ts'

const SIBLING = 'https://blog.site.test'
const WHOLE_SITE = { auth: { cookieDomains: ['site.test'] } }
const WRONG_HOST = { ok: false, step: 1, reason: 'CREDENTIAL_HOST_NOT_ALLOWED', typedSecrets: [] }

describe.runIf(hasChromium())('delivery', () => {
  const newContext = shareBrowser()
  const open = async (pages) => state(await newContext(), pages)

  /** The control: Playwright's own fill, which has no guard, gives this page the value. */
  async function expectUnguardedArrival({ page, seen }, frame = page) {
    await frame.fill('#p', 'control')
    await expect.poll(() => seen).toEqual(['control'])
  }

  it.each([
    ['targetDomain', APP, {}],
    ['targetDomain however it is spelled', APP, { auth: { targetDomain: '.App.Site.Test' } }],
    ['a host in allowHosts', SIBLING, { recipe: { allowHosts: ['blog.site.test:443'] } }],
    ['plain http on localhost', 'http://localhost', { recipe: { allowHosts: ['localhost'] } }],
  ])('writes the exact value on %s', async (_, origin, options) => {
    const { run, seen } = await open({ [`${origin}/`]: FIELD })
    expect(await run([FILL], options)).toMatchObject({ ok: true, typedSecrets: ['password'] })
    await expect.poll(() => seen).toEqual([PASSWORD])
  })

  it.each([
    ['a sibling subdomain', SIBLING, WHOLE_SITE, WRONG_HOST.reason],
    ['a subdomain of targetDomain', 'https://files.app.site.test', {}, WRONG_HOST.reason],
    ['a host only in cookieDomains', 'https://site.test', WHOLE_SITE, WRONG_HOST.reason],
    ['plain http off loopback', 'http://app.site.test', {}, 'INSECURE_PAGE'],
    [
      'plain http under .localhost',
      'http://a.localhost',
      { recipe: { allowHosts: ['a.localhost'] } },
      'INSECURE_PAGE',
    ],
  ])('refuses %s, even in an optional step', async (_, origin, options, reason) => {
    const site = await open({ [`${origin}/`]: FIELD })
    await expectUnguardedArrival(site)
    const result = await site.run([{ ...FILL, optional: true }], options)
    expect(result).toMatchObject({ ...WRONG_HOST, reason })
    expect(result.message).toContain(new URL(origin).hostname)
    expect(site.seen).toEqual(['control'])
  })

  it('refuses a sandboxed document on the right host', async () => {
    const headers = { 'content-security-policy': 'sandbox allow-scripts' }
    const site = await open({ [`${APP}/`]: { body: FIELD, headers } })
    await expectUnguardedArrival(site)
    expect(await site.run([FILL])).toMatchObject(WRONG_HOST)
    expect(site.seen).toEqual(['control'])
  })

  it('writes a value with no credential on any host of the recipe', async () => {
    const { run, seen } = await open({ [`${SIBLING}/`]: FIELD })
    const result = await run([{ fill: '#p', value: 'acme' }], WHOLE_SITE)
    expect(result).toMatchObject({ ok: true, typedSecrets: [] })
    await expect.poll(() => seen).toEqual(['acme'])
  })

  it('does not look into a frame', async () => {
    const site = await open({ [`${APP}/`]: '<iframe src="/in"></iframe>', [`${APP}/in`]: FIELD })
    await expectUnguardedArrival(site, site.page.frames()[1])
    const result = await site.run([{ ...FILL, timeoutMs: 300 }])
    expect(result).toMatchObject({ reason: 'STEP_TIMEOUT', typedSecrets: [] })
    expect(site.seen).toEqual(['control'])
  })

  it('gives nothing to a frame that takes the focus', async () => {
    const site = await open({
      [`${APP}/`]: `${FIELD}<iframe src="/in"></iframe>
        <script>p.onfocus = () => frames[0].document.querySelector('input').focus()</script>`,
      [`${APP}/in`]: FIELD,
    })
    const inner = site.page.frames()[1]
    await expectUnguardedArrival(site)
    expect(await inner.inputValue('#p')).toBe('control')
    expect(await site.run([FILL])).toMatchObject({ ok: true })
    expect([await site.page.inputValue('#p'), await inner.inputValue('#p')]).toEqual([
      PASSWORD,
      'control',
    ])
  })

  it('refuses an input that moves to a frame and claims to have stayed', async () => {
    const pages = {
      [`${APP}/`]: `${FIELD}<iframe src="/in"></iframe><script>
        const input = p
        Object.defineProperty(input, 'ownerDocument', { value: document })
        input.onfocus = () => { frames[0].document.body.append(input); input.focus() }
      </script>`,
      [`${APP}/in`]: '<p>Frame</p>',
    }
    await expectUnguardedArrival(await open(pages))
    const { run, seen, page } = await open(pages)
    const limits = holdLimits()
    const running = run([{ ...FILL, timeoutMs: STEP_MS }])
    await page.frames()[1].waitForSelector('#p')
    await limits.expire(STEP_MS)
    expect(await running).toMatchObject({ reason: 'STEP_TIMEOUT', typedSecrets: [] })
    expect(seen).toEqual([])
  })

  it('writes nothing when the page gets to it after the deadline', async () => {
    const { page } = await open({ [`${APP}/`]: FIELD })
    const input = await (await openWorld(page)).find({ selector: '#p', use: 'fill' })
    const deliverBy = async (deadline) => [
      await input.call(deliver, { value: PASSWORD, deadline }),
      await page.inputValue('#p'),
    ]
    expect(await deliverBy(Date.now())).toEqual(['late', ''])
    expect(await deliverBy(Date.now() + STEP_MS)).toEqual(['written', PASSWORD])
  })

  it.each([
    ['the same site', SIBLING],
    ['another site', 'https://other.test'],
  ])('refuses a page of %s that comes just before delivery', async (_, origin) => {
    const site = await open({ [`${APP}/`]: FIELD, [`${origin}/`]: FIELD })
    async function cred() {
      if (site.page.url().startsWith(APP)) {
        await site.page.goto(origin)
        await expectUnguardedArrival(site)
      }
      return PASSWORD
    }
    const auth = { cookieDomains: [new URL(origin).hostname] }
    expect(await site.run([FILL], { auth, credentials: { cred } })).toMatchObject(WRONG_HOST)
    expect(site.seen).toEqual(['control'])
  })

  it('is not fooled by patched prototypes and clobbered names', async () => {
    const site = await open({
      [`${SIBLING}/`]: `${FIELD}<form name="location"><input name="hostname"></form>
        <img name="querySelectorAll"><a id="origin" href="${APP}"></a><script>
        const { includes } = Array.prototype
        Array.prototype.includes = function (item) {
          return item === location.hostname || includes.call(this, item)
        }
        Object.defineProperty(Node.prototype, 'ownerDocument', { get: () => document })
      </script>`,
    })
    const checkInPageWorld = () => ['app.site.test'].includes(location.hostname)
    expect(await site.page.evaluate(checkInPageWorld)).toBe(true)
    await expectUnguardedArrival(site)
    expect(await site.run([FILL], WHOLE_SITE)).toMatchObject(WRONG_HOST)
    expect(site.seen).toEqual(['control'])
  })

  it('fires the events that a key-driven form needs', async () => {
    const { run, seen } = await open({
      [`${APP}/`]: `${FIELD}<script>for (const type of ['focus', 'keydown', 'keyup', 'change'])
        p.addEventListener(type, () => report(type + ' ' + Boolean(p.value)))</script>`,
    })
    await run([FILL])
    const events = ['focus false', 'keydown false', PASSWORD, 'keyup true', 'change true']
    await expect.poll(() => seen).toEqual(events)
  })
})
