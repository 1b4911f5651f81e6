import { startService } from '@workbench/fixtures/http'
import { expect, onTestFinished, test } from 'vitest'
import { report, startCapped } from '../src/harness.ts'

// Each is repeated with another `text` of `size` characters, and `i` counting up.
test.each([
  ['logs', 100, 10e6, 'console.log(text)'],
  ['throws', 16, 10e6, 'setTimeout(() => { throw new Error(text) })'],
  ['posts', 16, 10e6, 'await fetch("/", { method: "POST", body: text })'],
  ['requests addresses made of', 150, 1.5e6, 'await fetch("data:," + text)'],
  [
    'names frames with',
    16,
    10e6,
    'document.body.append(Object.assign(document.createElement("iframe"), { name: text }))',
  ],
  [
    'sets as its title and address, and shows in dialogs,',
    10,
    10e6,
    'document.title = text; history.pushState(0, "", "#" + text.slice(0, 100_000)); alert(text)',
  ],
  ['logs, in pieces of 5 kB,', 100, 2e6, 'console.log(...text.match(/.{5000}/g))'],
])('a page that %s %i strings of %i characters', async (_what, count, size, statement) => {
  const site = await startService((_, response) =>
    response.setHeader('content-type', 'text/html').end('<p>Noisy</p>'),
  )
  onTestFinished(site.close)
  const server = await startCapped({
    capMb: 600,
    env: { BROWSER_LOOPBACK_ALLOW_PORTS: String(site.port) },
  })
  const key = await server.createKey()
  async function browser(tool, args) {
    const { body } = await server.request('POST', '/rest/browser', {
      key,
      body: { tool: `browser_${tool}`, args },
    })
    expect(body.error, body.message).toBeUndefined()
    site.requests.length = 0
    return body.result
  }
  await browser('navigate', { url: site.url })
  // One script must end within the tool's time limit, and Chromium is slow over such strings.
  const step = size < 10e6 ? 5 : 2
  const before = server.rssMb()

  const { heldMs, longestMs, failed } = await server.beside(async () => {
    for (let from = 0; from < count; from += step) {
      const script = `async () => {
        for (let i = ${from}; i < ${from + step}; i++) { const text = String(i).padEnd(${size}, 'x'); ${statement} }
        await new Promise((resolve) => setTimeout(resolve))
        return 'done' }`
      expect((await browser('evaluate', { script })).value).toBe('done')
    }
  })
  expect((await browser('read_text', {})).text).toContain('Noisy')

  const grownMb = server.rssMb() - before
  report({ grownMb, peakMb: server.peakMb(), heldMs, longestMs })
  expect(failed).toBe(0)
  expect(grownMb).toBeLessThan(100)
})
