import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { hasChromium } from '@workbench/fixtures/chromium'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { executablePath, startSite } from '../test/world.ts'
import { createPolicy, launchGuarded } from './index.ts'
import { overCap, safePauseMs } from './memory-cap.ts'
import { procMeter, psMeter } from './process-memory.ts'

test.each([
  ['nothing, when only the main process is large', [150, 100, 90], undefined],
  ['a page over its cap', [150, 20, 101], 2],
  ['the largest page, when many small ones pass the sum', [50, 90, 95, 90, 90], 2],
  ['the browser, when its main process passes the sum', [390, 20], 0],
])('ends %s', (_, sizes, pid) => {
  const processes = sizes.map((megabytes, pid) => ({ pid, megabytes }))
  expect(overCap(processes, 0, 100)?.pid).toBe(pid)
})

test.each([
  ['long while all is small', [100, 200], 600],
  ['briefly when a page nears its cap', [100, 1970], 10],
  ['briefly when the sum nears its cap', [1600, 1600, 1600, 1600, 1570], 10],
])('pauses %s', (_, sizes, ms) => {
  const processes = sizes.map((megabytes, pid) => ({ pid, megabytes }))
  expect(safePauseMs(processes, 2000)).toBe(ms)
})

test.each(process.platform === 'linux' ? [procMeter, psMeter] : [psMeter])(
  '%o measures a process and its children, and no other',
  async (meterOf) => {
    const script = 'globalThis.kept = Buffer.alloc(1e8, 1); console.log(); process.stdin.resume()'
    const shell = spawn('/bin/sh', ['-c', `"$0" -e "$1"; true`, process.execPath, script])
    onTestFinished(() => void shell.stdin.end())
    await once(shell.stdout, 'data')
    const [own, child, ...others] = await meterOf(shell.pid).measure()
    expect([own.pid, others]).toEqual([shell.pid, []])
    expect(own.megabytes).toBeLessThan(20)
    expect(child.megabytes).toBeGreaterThan(95)
  },
)

// Each stops by itself at about 400 MB, so that a broken cap cannot take the machine's memory.
const buffers =
  'self.kept = []; for (let i = 0; i < 40; i++) kept.push(new Uint8Array(1e7).fill(1))'
const GREEDY = {
  heap: 'self.kept = []; for (let i = 0; i < 500; i++) kept.push(new Array(1e5).fill(i + 0.5))',
  buffers,
  DOM: `for (let i = 0; i < 400; i++) document.head.append(new Comment(String(i).padEnd(1e6)))`,
  worker: `new Worker('/script?code=' + encodeURIComponent(${JSON.stringify(buffers)}))`,
}

describe.runIf(hasChromium())('with a cap of 200 MB', () => {
  let site, browser, guarded, other
  async function open(context = guarded.context) {
    const page = await context.newPage()
    await page.goto(site.url)
    return page
  }
  beforeAll(async () => {
    site = await startSite()
    browser = await launchGuarded({ executablePath, pageMemoryMb: 200 })
    guarded = await browser.newContext(createPolicy({ loopbackPorts: [site.port] }))
    other = await open()
    await other.evaluate('void (self.kept = new Uint8Array(5e7).fill(7))')
  })
  afterAll(() => Promise.all([browser.close(), site.close()]))

  async function expectEnded(page, frame, script) {
    const crashed = page.waitForEvent('crash')
    frame.evaluate(`{${script}}; 0`).catch(() => {})
    await crashed
    expect(guarded.whyEnded(page)).toMatchObject({
      code: 'MEMORY_LIMIT',
      details: { limitMb: 200 },
    })
    expect(await other.evaluate('kept.at(-1)')).toBe(7)
    await page.close()
    expect(guarded.whyEnded(other)).toBeUndefined()
  }

  test.each(Object.keys(GREEDY))('ends the page that fills its %s, and no other', async (kind) => {
    const page = await open()
    await expectEnded(page, page, GREEDY[kind])
  })

  test('names the cause when V8 ends a page before it is measured', async () => {
    const page = await open()
    const crashed = page.waitForEvent('crash')
    await page.evaluate(`void setTimeout(() => {${GREEDY.heap}}, 100)`)
    // Nothing is measured while this thread is held.
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2000)
    await crashed
    expect(guarded.whyEnded(page)).toMatchObject({ code: 'MEMORY_LIMIT' })
    await page.close()
  })

  test("ends a page for another site's frame", async () => {
    const page = await open()
    await page.setContent(`<iframe src="http://frame.localhost:${site.port}"></iframe>`)
    await expectEnded(page, page.frames()[1], buffers)
  })

  test('without a cap, the same page lives', async () => {
    const uncapped = await launchGuarded({ executablePath })
    onTestFinished(uncapped.close)
    const { context } = await uncapped.newContext(createPolicy({ loopbackPorts: [site.port] }))
    const page = await open(context)
    await page.evaluate(`${buffers}; new Promise((done) => setTimeout(done, 300))`)
    expect(await page.evaluate('kept.length')).toBe(40)
  })
})
