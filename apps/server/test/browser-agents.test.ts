import { readdirSync } from 'node:fs'
import { dirname } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { bytesOf, held } from './browser-pages.ts'
import { eventually, startWorld } from './browser-world.ts'

describe.runIf(hasChromium())('agents in the browser', () => {
  let world, me, other
  beforeAll(async () => {
    world = await startWorld({ FILES_MAX_SIZE_MB: '2', FILES_QUOTA_MB: '20' })
    me = world.owner
    other = await world.addAgent('Other')
  })
  afterAll(() => world.close())
  const titles = async (agent) => (await agent.must('tabs')).tabs.map(({ title }) => title)
  const click = async (name) => me.must('click', { ref: await me.refOf(name) })
  const files = (path, init) =>
    fetch(`${world.workbench.url}/api/files${path}`, { headers: me.session.headers, ...init })
  const contentOf = async ({ file }) => Buffer.from(await (await files(`/${file}`)).arrayBuffer())
  const cancellable = (tool, args, signal) =>
    fetch(`${world.workbench.url}/rest/browser`, {
      method: 'POST',
      headers: { authorization: `Bearer ${me.key}`, 'content-type': 'application/json' },
      body: JSON.stringify({ tool: `browser_${tool}`, args }),
      signal,
    })
  /** Chromium names a download by a UUID, in the directory that holds its profile. */
  function downloadsOnDisk() {
    const profile = world.chromiums()[0].args.find((arg) => arg.startsWith('--user-data-dir='))
    return readdirSync(dirname(profile.split('=')[1])).filter((name) => /^[\da-f-]{36}/.test(name))
  }

  test('each has its own tabs, popups, refs, notes and screenshots', async () => {
    await me.visit('/')
    const ref = await me.refOf('Order')
    await me.must('screenshot')
    await other.visit('/')
    expect(await other.must('screenshot')).toHaveProperty('image')
    expect(await other.call('click', { ref })).toMatchObject({ error: 'INVALID_ARGS' })
    await other.visit('/opener')
    expect(await other.must('click', { x: 9, y: 9 })).toMatchObject({ title: 'Popup' })
    expect([await titles(me), await titles(other)]).toEqual([['Home'], ['Opener', 'Popup']])
    expect((await me.status()).tabs.filter(({ agent }) => agent === 'Other')).toHaveLength(2)

    const [{ id }] = (await other.must('tabs')).tabs
    for (const action of ['switch', 'close']) {
      expect(await me.call('tabs', { action, id })).toMatchObject({ error: 'INVALID_ARGS' })
    }
    // The other's dialog opens while this agent's call, which accepts dialogs, is running.
    const script =
      'new Promise((done) => (new BroadcastChannel("a").onmessage = ({ data }) => done(data)))'
    const waiting = me.must('evaluate', { script, dialog: 'accept' })
    const asking = `const answer = confirm("Theirs?"); void setInterval(() => new BroadcastChannel("a").postMessage(answer), 50)`
    expect((await other.must('evaluate', { script: asking })).notes).toEqual([
      expect.stringContaining('dismissed: Theirs?'),
    ])
    expect(await waiting).toEqual({ url: `${world.site.url}/`, title: 'Home', value: false })

    await other.must('close')
    expect(await titles(other)).toEqual([])
    expect(await me.must('screenshot')).toMatchObject({ unchanged: true })
    expect(await me.must('click', { ref })).toMatchObject({ title: 'Form' })
  })

  test("a slow tab whose opener has closed is still its agent's", async () => {
    await other.visit('/opener')
    await me.visit('/')
    await me.must('tabs', { action: 'open', url: `${world.site.url}/` })
    // A call waits for the tab that it opens, so this one is cancelled.
    const cancel = new AbortController()
    cancellable('evaluate', { script: 'void open("/held")' }, cancel.signal).catch(() => {})
    await eventually(() => held.size).toBe(1)
    cancel.abort()
    await me.must('tabs', { action: 'close' })
    await other.must('click', { x: 9, y: 9 })
    for (const response of held) response.end('<title>Held</title>')
    await eventually(() => titles(me)).toEqual(['Home', 'Held'])
    expect(await titles(other)).toEqual(['Opener', 'Popup'])
    await me.must('tabs', { action: 'close' })
    await other.must('close')
  })

  test('a cancelled navigation does not arrive later', async () => {
    await me.visit('/')
    const cancel = new AbortController()
    const navigating = cancellable('navigate', { url: `${world.site.url}/held` }, cancel.signal)
    await eventually(() => held.size).toBe(1)
    cancel.abort()
    await expect(navigating).rejects.toThrow()
    await eventually(() => held.size).toBe(0)
    expect(await titles(me)).toEqual(['Home'])
  })

  test("a script's calls use its agent's tabs", async () => {
    await me.visit('/sent')
    const agent = await connectAgent(`${world.workbench.url}/mcp`, me.key)
    const code = 'return (await tools.browser_read_text({})).text'
    expect(await agent.call('run_code', { code })).toMatchObject({ result: 'Thank you' })
    await agent.close()
  })

  test('a cancelled click does not happen later', async () => {
    await me.visit('/')
    const button = `<button disabled onclick="document.title='Hit'">Go</button>`
    await me.evaluate(`document.body.innerHTML = ${JSON.stringify(button)}`)
    const ref = await me.refOf('Go')
    await expect(cancellable('click', { ref }, AbortSignal.timeout(300))).rejects.toThrow()
    // Playwright tries a click again at least twice a second.
    const script = `document.querySelector('button').disabled = false; new Promise((done) => setTimeout(done, 700))`
    expect(await me.must('evaluate', { script })).toMatchObject({ title: 'Home' })
    expect(await me.must('click', { ref })).toMatchObject({ title: 'Hit' })
  })

  test('reading, snapshots and waiting see what a person sees, and no more', async () => {
    await me.visit('/sight')
    await me.must('wait_for', { text: 'SEEN-remote', textGone: 'unseen' })
    const seen =
      `split before attribute input textarea option open slotted closed declared frame remote
      drawn summary again escaped gradient filled overflowing object form popover decorative below`.split(
        /\s+/,
      )
    const [{ text }, { snapshot }] = [await me.must('read_text'), await me.must('snapshot')]
    for (const shown of [text, snapshot]) {
      expect(shown.match(/(un)?seen-[a-z]+/g)).toEqual(seen.map((word) => `seen-${word}`))
    }
    expect(await click('seen-closed')).toMatchObject({ title: 'seen-closed' })
    const ref = await me.refOf('seen-remote')
    await me.must('click', { ref })
    expect(await me.must('read_text', { ref })).toMatchObject({ text: 'pressed there' })
  })

  test('a table of 10,000 rows comes in parts, and the refs of every part work', async () => {
    await me.visit('/table')
    const first = await me.must('snapshot')
    const second = await me.must('snapshot', { offset: first.nextOffset })
    const rows = (first.snapshot + second.snapshot).match(/(?<=button "Edit )\d+/g).map(Number)
    expect(rows).toEqual([...rows.keys()])
    expect(rows.length).toBeGreaterThan(150)
    const last = await me.must('snapshot', { offset: first.totalLength - 500 })
    for (const [{ snapshot }, title] of [
      [last, '9999'],
      [first, '3'],
    ]) {
      const [, ref] = new RegExp(`"Edit ${title}" \\[ref=(\\w+)`).exec(snapshot)
      expect(await me.must('click', { ref })).toMatchObject({ title })
    }
  })

  test('hovers, and drags for HTML drag and drop and for pointer events', async () => {
    await me.visit('/pointer')
    expect((await me.must('read_text')).text).toBe('Menu')
    await me.must('hover', { ref: await me.refOf('Menu') })
    expect((await me.must('read_text')).text).toBe('Menu\nSettings')
    const [card, column, knob] = [
      await me.refOf('Card'),
      await me.refOf('Column'),
      await me.refOf('Knob'),
    ]
    for (const [args, title] of [
      [{ ref: card, toRef: column }, 'dropped card'],
      [{ ref: knob, toX: 800, toY: 400 }, 'released 1000,500'],
      [{ x: 360, y: 200, toRef: column }, 'released 250,250'],
    ]) {
      expect(await me.must('drag', args)).toMatchObject({ title })
    }
    expect(await me.call('drag', { ref: card, toX: 1 })).toMatchObject({ error: 'INVALID_ARGS' })
  })

  test('uploads to an input, or to the chooser that a click opens', async () => {
    const add = async (name, body) => ({
      $file: (await (await files(`?name=${name}`, { method: 'POST', body })).json()).file,
    })
    const [big, note] = [await add('big.bin', bytesOf(1_300_000)), await add('é.txt', 'Hello')]
    const picked = () => me.evaluate('document.querySelector("output").value')
    await me.visit('/files')
    const one = await me.refOf('One')
    expect(await me.must('upload', { ref: one, files: [note] })).toMatchObject({
      uploaded: ['é.txt'],
    })
    expect(await picked()).toBe('é.txt,text/plain,5')
    await me.must('upload', { ref: await me.refOf('Choose'), files: [note, big] })
    const intact =
      'picked[1].bytes().then((all) => all.filter((byte, at) => byte === at % 251).length)'
    expect(await me.evaluate(intact)).toBe(1_300_000)

    expect((await click('Choose')).notes).toEqual([expect.stringContaining('browser_upload')])
    await me.must('upload', { files: [note] })
    expect(await picked()).toBe('é.txt,text/plain,5')
    for (const [args, message] of [
      [{ files: [note] }, 'No file chooser is open'],
      [{ ref: one, files: [note, big] }, 'only one file'],
      [{ ref: one, files: ['/etc/passwd'] }, 'files'],
    ]) {
      expect(await me.call('upload', args)).toMatchObject({
        error: 'INVALID_ARGS',
        message: expect.stringContaining(message),
      })
    }
  })

  test('saves downloads as files, for the agent that started them', async () => {
    await other.visit('/')
    await me.visit('/files')
    const { downloads, ...rest } = await click('Report')
    expect(rest).toEqual({ url: `${world.site.url}/files`, title: 'Files' })
    expect(downloads).toMatchObject([{ name: 'report.bin', size: 1_200_000 }])
    expect((await contentOf(downloads[0])).equals(bytesOf(1_200_000))).toBe(true)
    expect((await click('Popup')).downloads).toMatchObject([{ size: 5 }])
    expect((await click('Marked')).downloads).toMatchObject([{ size: 6 }])
    expect((await me.visit('/download?size=0')).downloads).toMatchObject([{ size: 0 }])
    expect((await me.visit('/paper.pdf')).downloads).toMatchObject([{ name: 'paper.pdf' }])

    await me.evaluate(
      'void (new BroadcastChannel("b").onmessage = () => save(new Blob(["a,b"]), "../late.csv"))',
    )
    await other.evaluate('new BroadcastChannel("b").postMessage(1)')
    await eventually(downloadsOnDisk).toHaveLength(1)
    expect(await other.must('tabs')).not.toHaveProperty('downloads')
    expect((await me.must('wait_for', { download: true })).downloads).toMatchObject([
      { name: expect.stringMatching(/^[^/]*late\.csv$/), type: 'text/csv', size: 3 },
    ])
    expect(downloadsOnDisk()).toEqual([])
    await other.must('close')
  })

  test.each([
    ['Endless', 'over the limit of 2 MiB'],
    ['Broken', 'broke off'],
  ])('stops the download "%s", and keeps none of it', async (link, why) => {
    await me.visit('/files')
    const result = await click(link)
    expect(result.notes).toEqual([expect.stringContaining(why)])
    expect(result).not.toHaveProperty('downloads')
    await eventually(downloadsOnDisk).toEqual([])
  })
})
