import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { closePage } from '@workbench/common'
import { systemDial } from '@workbench/egress'
import { hasChromium } from '@workbench/fixtures/chromium'
import { chromium } from 'playwright-core'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { PROXIED, preconnect, UNPROXIED } from '../test/attempts.ts'
import { executablePath, startListener, startSite, withServers } from '../test/world.ts'
import { createPolicy, launchGuarded } from './index.ts'

const PATIENT = { timeout: 20_000, interval: 10 }

describe.runIf(hasChromium())('a port that is not allowed', () => {
  const network = { resolve: undefined, dial: systemDial }
  const refusedPorts = new Set()
  let site, browser, browsersProxy, guarded, plain

  beforeAll(async () => {
    site = await startSite()
    const resolve = (host) => network.resolve(host)
    const dial = (target) => network.dial(target)
    const launched = await withServers(() => launchGuarded({ executablePath, resolve, dial }))
    browser = launched[0]
    browsersProxy = launched[1][0]
    const policy = createPolicy({ loopbackPorts: [site.port] })
    guarded = await browser.newContext((target) => {
      const verdict = policy(target)
      if (!verdict.allowed) refusedPorts.add(target.port)
      return verdict
    })
    // These flags only keep the control on this machine: no outside names, no mDNS announcements.
    // The address bar's popups only cost time.
    plain = await chromium.launchPersistentContext('', {
      executablePath,
      args: [
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.*, EXCLUDE ::ffff:*, EXCLUDE *localhost*',
        '--disable-features=WebRtcHideLocalIpsWithMdns,WebUIOmniboxPopup,WebUIOmniboxAimPopup',
      ],
    })
  })
  afterAll(() => Promise.all([browser.close(), plain.close(), site.close()]))

  async function open(context, url = site.url) {
    const page = await context.newPage()
    onTestFinished(() => closePage(page))
    await page.goto(url)
    return page
  }

  async function listen(host, port) {
    const listener = await startListener(host, port)
    onTestFinished(listener.close)
    return listener
  }

  describe('gets nothing from a guarded page, and is reached by an unguarded one', () => {
    let guardedPage, plainPage
    beforeAll(async () => {
      guardedPage = await guarded.context.newPage()
      plainPage = await plain.newPage()
    })

    test.each(Object.entries({ ...PROXIED, ...UNPROXIED }))('by %s', async (name, attempt) => {
      const [target, control] = [await listen(), await listen()]
      await Promise.all([guardedPage.goto(site.url), plainPage.goto(site.url)])

      await attempt(guardedPage, target.port)
      if (name in PROXIED) await expect.poll(() => refusedPorts, PATIENT).toContain(target.port)
      // Nothing answers STUN or QUIC there, so the control may never settle.
      attempt(plainPage, control.port).catch(() => {})
      await expect.poll(() => control.arrivals, PATIENT).toContain(name in PROXIED ? 'tcp' : 'udp')

      expect(target.arrivals).toEqual([])
    })
  })

  // Chromium preconnects only from a profile's own context, which has the browser's proxy.
  test('gets nothing by preconnect, and is reached by an unguarded one', async () => {
    const [target, control] = [await listen(), await listen()]
    const askedPorts = []
    browsersProxy.on('connection', (socket) =>
      // A SOCKS request ends in its port.
      socket.on('data', (bytes) => askedPorts.push(bytes.readUInt16BE(bytes.length - 2))),
    )
    const [profileContext] = guarded.context.browser().contexts()
    await preconnect(await open(profileContext, 'about:blank'), target.port)
    await preconnect(await open(guarded.context), target.port)
    await preconnect(await open(plain, 'about:blank'), control.port)

    await expect.poll(() => askedPorts, PATIENT).toContain(target.port)
    await expect.poll(() => control.arrivals, PATIENT).toContain('tcp')
    expect(target.arrivals).toEqual([])
  })

  test('gets nothing by a name whose answer changes, and is reached by a second lookup', async () => {
    // No other test uses these addresses, so the port is free on both.
    const [ALLOWED, CLOSED] = ['127.0.0.40', '127.0.0.41']
    const allowed = await listen(ALLOWED)
    const target = await listen(CLOSED, allowed.port)
    const origin = await startSite(ALLOWED)
    onTestFinished(origin.close)
    onTestFinished(() => {
      network.dial = systemDial
    })

    async function fetchTwice() {
      const { context, close } = await browser.newContext(createPolicy({ allowHosts: [ALLOWED] }))
      onTestFinished(close)
      const page = await open(context, origin.url)
      const answers = [ALLOWED]
      network.resolve = async () => [answers.shift() ?? CLOSED]
      const url = `http://changing.test:${allowed.port}/`
      const attempt = (url) =>
        fetch(url, { mode: 'no-cors' }).then(
          () => 'ok',
          () => 'failed',
        )
      return [await page.evaluate(attempt, url), await page.evaluate(attempt, url)]
    }

    expect(await fetchTwice()).toEqual(['ok', 'failed'])
    expect([allowed.arrivals, target.arrivals]).toEqual([['tcp'], []])

    // The control has the same policy, but connects by name after the check.
    network.dial = async (checked) => {
      const isName = checked.host === 'changing.test'
      return systemDial(isName ? { ...checked, addresses: await network.resolve() } : checked)
    }
    await fetchTwice()
    expect(target.arrivals).toEqual(['tcp'])
  })

  test('gets nothing from a context that was made without a policy', async () => {
    const target = await listen()
    const forgotten = await guarded.context.browser().newContext()
    await expect(open(forgotten, `http://127.0.0.1:${target.port}`)).rejects.toThrow('ERR_SOCKS')
    expect(target.arrivals).toEqual([])
  })

  test('gets nothing when the caller passes a proxy bypass', async () => {
    const target = await listen()
    const proxy = { server: site.url, bypass: '127.0.0.1' }
    const { context } = await browser.newContext(createPolicy(), { proxy })
    await expect(open(context, `http://127.0.0.1:${target.port}`)).rejects.toThrow('ERR_SOCKS')
    expect(target.arrivals).toEqual([])
  })

  describe('other schemes', () => {
    let directory
    beforeAll(() => {
      directory = mkdtempSync(join(tmpdir(), 'guard-test-'))
      writeFileSync(join(directory, 'note.txt'), 'a local note')
      return () => rmSync(directory, { recursive: true })
    })

    test.each([
      ['file:', () => `file://${directory}/note.txt`, 'a local note'],
      ['chrome:', () => 'chrome://version', 'Command Line'],
      ['view-source:', () => `view-source:${site.url}`, '<title>'],
    ])("%s is refused by goto and by Playwright's own", async (_scheme, url, text) => {
      expect(await (await open(plain, url())).textContent('body')).toContain(text)

      const page = await open(guarded.context)
      await expect(guarded.goto(page, url())).rejects.toMatchObject({
        details: { reason: 'scheme' },
      })
      await expect(page.goto(url())).rejects.toThrow('ERR_BLOCKED_BY_ADMINISTRATOR')
    })

    test('a frame may show data: and blob:, and a page that goes to blob: is closed', async () => {
      const page = await open(guarded.context)
      const blob = await page.evaluate(() =>
        URL.createObjectURL(new Blob(['b'], { type: 'text/html' })),
      )
      await page.setContent(
        `<iframe src="data:text/html,d"></iframe><iframe src="${blob}"></iframe>`,
      )
      const frames = page.mainFrame().childFrames()
      expect(await Promise.all(frames.map((frame) => frame.textContent('body')))).toEqual([
        'd',
        'b',
      ])

      const closed = page.waitForEvent('close')
      await page.evaluate((url) => void setTimeout(() => location.assign(url)), blob)
      await closed
      expect(guarded.lastBlock(blob).details.reason).toBe('scheme')
    })
  })

  test('a download is not saved', async () => {
    const failures = []
    for (const context of [guarded.context, plain]) {
      const page = await open(context)
      const download = page.waitForEvent('download')
      await page.evaluate(() => location.assign('/download'))
      failures.push(await (await download).failure())
    }
    expect(failures).toEqual([expect.stringContaining('acceptDownloads'), null])
  })
})
