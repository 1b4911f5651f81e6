import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { hasChromium } from '@workbench/fixtures/chromium'
import { freePort } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import {
  childrenRunning,
  isRunning,
  listeningPorts,
  readProc,
  scratchOf,
  treeOf,
} from '../test/processes.ts'
import { executablePath, startListener, startSite, withServers } from '../test/world.ts'
import { createPolicy, denyOwn, launchGuarded } from './index.ts'

const PATIENT = { timeout: 20_000 }
const JITI = join(import.meta.dirname, '../../../node_modules/jiti/lib/jiti-cli.mjs')
const PIPE = '--remote-debugging-pipe'
const allowAll = () => ({ allowed: true })

/** A guarded browser with one page, and its process id and proxies. */
async function start(options, policy = allowAll) {
  const before = childrenRunning(PIPE)
  const [{ browser, guarded }, proxies] = await withServers(async () => {
    const browser = await launchGuarded({ executablePath, ...options })
    return { browser, guarded: await browser.newContext(policy) }
  })
  const pid = childrenRunning(PIPE).find((found) => !before.includes(found))
  return { browser, guarded, proxies, pid, page: await guarded.context.newPage() }
}

describe.runIf(hasChromium() && process.platform === 'linux')('launchGuarded', () => {
  const signalHandlers = () =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].map((name) => process.listenerCount(name))
  let site, own, main, handlersBefore

  beforeAll(async () => {
    handlersBefore = signalHandlers()
    site = await startSite()
    own = await startListener()
    main = await start({ never: denyOwn({ ports: [own.port] }) })
  })
  afterAll(() => Promise.all([main.browser.close(), site.close(), own.close()]))

  const failureAt = (url, { guarded, page } = main) =>
    guarded.goto(page, url).catch((error) => error)

  test('goto names the host that a redirect led to, and the page stays usable', async () => {
    const guarded = await main.browser.newContext(createPolicy({ loopbackPorts: [site.port] }))
    const page = await guarded.context.newPage()
    const port = await freePort()
    const target = `http://inner.localhost:${port}/`
    expect(guarded.lastBlock()).toBeUndefined()

    for (const url of [target, `${site.url}/redirect?to=${target}`, target]) {
      const error = await failureAt(url, { guarded, page })
      expect(error.code).toBe('HOST_NOT_ALLOWED')
      expect(error.details).toEqual({
        host: 'inner.localhost',
        port,
        reason: 'loopback',
        setting: 'BROWSER_LOOPBACK_ALLOW_PORTS',
      })
      expect(guarded.lastBlock(target)).toEqual(error)
    }
    expect((await guarded.goto(page, site.url)).status()).toBe(200)
    expect(guarded.lastBlock(site.url)).toBeUndefined()
    expect(guarded.lastBlock().details.port).toBe(port)
    expect(main.guarded.lastBlock(target)).toBeUndefined()
  })

  test("no cache is left in the user's home", async () => {
    const home = mkdtempSync(join(tmpdir(), 'home-'))
    onTestFinished(() => rmSync(home, { recursive: true }))
    vi.stubEnv('HOME', home)
    const { browser, page } = await start()
    await page.goto(site.url)
    await browser.close()
    expect(readdirSync(home, { recursive: true }).filter((it) => /Cache/.test(it))).toEqual([])
  })

  test('a large post from the deepest stack is still seen and routed', async () => {
    const page = await main.guarded.context.newPage()
    onTestFinished(() => page.close())
    await page.goto(site.url)
    const name = 'f'.repeat(200)
    const post = `fetch('/post', { method: 'POST', body: 'x'.repeat(20_000) })`
    const code = `function ${name}(n) { if (n) ${name}(n - 1); else window.reply = ${post} }`
    await page.addScriptTag({ url: `/script?${new URLSearchParams({ code })}` })
    await page.route('**/post', (route) => route.fulfill({ status: 201 }))
    const seen = page.waitForRequest('**/post', PATIENT)
    await page.evaluate(`${name}(250)`)
    await seen
    expect(await page.evaluate('reply.then(({ status }) => status)')).toBe(201)
  })

  test('goto tells a closed port from a block', async () => {
    const url = `http://127.0.0.1:${await freePort()}/`
    expect(await failureAt(url)).toMatchObject({
      code: 'UPSTREAM_UNREACHABLE',
      details: { cause: 'ECONNREFUSED' },
    })
    expect(main.guarded.lastBlock(url)).toBeUndefined()
  })

  test("no policy opens the server's own port, or any browser's proxy", async () => {
    const other = await start()
    onTestFinished(other.browser.close)
    const proxyPorts = [...main.proxies, ...other.proxies].map((proxy) => proxy.address().port)
    expect(proxyPorts).toHaveLength(4)

    for (const port of [own.port, ...proxyPorts]) {
      expect((await failureAt(`http://localhost:${port}/`)).details.reason).toBe('own')
    }
    expect(own.arrivals).toEqual([])
    await other.guarded.goto(other.page, `http://localhost:${own.port}/`)
    expect(own.arrivals).toContain('tcp')
  })

  test("closing a context closes its proxy, even through Playwright's own close", async () => {
    const before = listeningPorts([process.pid])
    const { context } = await main.browser.newContext(allowAll)
    expect(listeningPorts([process.pid])).toHaveLength(before.length + 1)
    await context.close()
    expect(listeningPorts([process.pid])).toEqual(before)
  })

  test("Chromium listens on no port, and has none of this process's environment or signals", async () => {
    await main.guarded.goto(main.page, site.url)
    const tree = treeOf(main.pid)
    expect(tree.length).toBeGreaterThan(2)
    expect(listeningPorts(tree)).toEqual([])
    expect(listeningPorts([process.pid])).toContain(site.port)

    vi.stubEnv('ENCRYPTION_KEY', 'kept-from-chromium')
    // Chromium overwrites its own copy of the environment, so a stand-in reports what it is given.
    const error = await launchGuarded({
      executablePath: join(import.meta.dirname, '../test/print-env.sh'),
    }).catch((error) => error)
    expect(error.code).toBe('BROWSER_LAUNCH_FAILED')
    expect(error.cause.message).toContain('TMPDIR=')
    expect(error.cause.message).not.toContain('kept-from-chromium')
    expect(signalHandlers()).toEqual(handlersBefore)
    expect(readProc(main.pid, 'cmdline')).toContain('--proxy-bypass-list=<-loopback>')
  })

  test.each([
    ['close()', ({ browser }) => browser.close()],
    ['a crash', ({ pid }) => process.kill(pid, 'SIGKILL')],
    ["the death of the browser's proxy", ({ proxies }) => proxies[0].close()],
    [
      "an error on a context's proxy",
      ({ proxies }) => proxies[1].emit('error', new Error('EMFILE')),
    ],
  ])('after %s, no process, port or directory is left', async (_how, end) => {
    const [ports, before] = [listeningPorts([process.pid]), childrenRunning('node:dns')]
    const started = await start()
    const resolvers = childrenRunning('node:dns').filter((pid) => !before.includes(pid))
    expect(resolvers).toHaveLength(1)
    const [tree, scratch] = [treeOf(started.pid), scratchOf(started.pid)]
    expect(existsSync(scratch)).toBe(true)

    end(started)
    await started.browser.closed
    expect(listeningPorts([process.pid])).toEqual(ports)
    await expect.poll(() => [...tree, ...resolvers].filter(isRunning), PATIENT).toEqual([])
    await expect.poll(() => existsSync(scratch), PATIENT).toBe(false)
  })

  test('kill -9 of the parent leaves no process and no directory', async () => {
    const script = join(import.meta.dirname, '../test/parent.ts')
    const parent = spawn(process.execPath, [JITI, script, executablePath], {
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    onTestFinished(() => parent.kill('SIGKILL'))
    await once(parent.stdout, 'data')
    const tree = treeOf(parent.pid)
    const scratch = scratchOf(childrenRunning(PIPE, parent.pid)[0])
    expect(existsSync(scratch)).toBe(true)

    parent.kill('SIGKILL')
    await expect.poll(() => tree.filter(isRunning), PATIENT).toEqual([])
    expect(existsSync(scratch)).toBe(false)
  })

  test('a program that is missing is named, and nothing stays open', async () => {
    const ports = listeningPorts([process.pid])
    await expect(launchGuarded({ executablePath: '/no/such/chromium' })).rejects.toMatchObject({
      code: 'BROWSER_LAUNCH_FAILED',
      message: expect.stringContaining('/no/such/chromium'),
    })
    expect(listeningPorts([process.pid])).toEqual(ports)
  })

  test.runIf(process.getuid() === 0)(
    'a sandbox that cannot run is named, not dropped',
    async () => {
      await expect(launchGuarded({ executablePath, sandbox: true })).rejects.toMatchObject({
        details: { reason: 'sandbox' },
      })
    },
  )
})
