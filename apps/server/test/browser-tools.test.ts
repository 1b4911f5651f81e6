import { connectAgent } from '@workbench/fixtures/agent'
import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { eventually, startWorld } from './browser-world.ts'

describe.runIf(hasChromium())('the browser tools', () => {
  let world, me, closedPort, replica
  beforeAll(async () => {
    closedPort = await startService(() => ({}))
    replica = await startService(() => ({}))
    world = await startWorld({
      INTERNAL_URL: replica.url,
      EGRESS_ALLOW_HOSTS: `127.0.0.1:${replica.port}`,
    })
    me = world.owner
  })
  afterAll(() => Promise.all([world.close(), closedPort.close(), replica.close()]))
  const lastPosted = () => world.site.requests.findLast(({ method }) => method === 'POST')?.body

  test('no browser starts until a tool needs one', async () => {
    await me.must('close')
    expect(await me.must('live_url')).toEqual({ url: `${world.workbench.url}/browser` })
    expect(await me.status()).toMatchObject({ available: true, running: false, tabs: [] })
    expect(world.chromiums()).toEqual([])
    expect(await me.visit('/')).toEqual({ url: `${world.site.url}/`, title: 'Home', status: 200 })
    expect(world.chromiums()).toHaveLength(1)
  })

  test('a revoked key loses its tabs, and its command that waits its turn never runs', async () => {
    await me.visit('/')
    const asked = (path) => world.site.requests.some(({ url }) => url === path)
    const script = `fetch('/?busy').then(() => new Promise(() => {}))`
    const { key, secret } = await me.session.mustRequest('POST', '/api/keys', {})
    const call = (tool, args) =>
      world.workbench.request('POST', '/rest/browser', { key: secret, body: { tool, args } })
    await call('browser_navigate', { url: world.site.url })
    const busy = call('browser_evaluate', { script })
    await eventually(() => asked('/?busy')).toBe(true)
    const queued = call('browser_navigate', { url: `${world.site.url}/?late` })
    // Another agent does not wait behind those two.
    await me.visit('/?meanwhile')
    expect((await me.status()).tabs).toHaveLength(2)

    await me.session.mustRequest('DELETE', `/api/keys/${key.id}`)
    expect((await queued).body.message).toContain('while it ran')
    await busy
    await eventually(async () => (await me.status()).tabs).toHaveLength(1)
    await me.visit('/')
    expect(asked('/?late')).toBe(false)
  })

  test('follows a link, fills in a form and goes back', async () => {
    await me.visit('/')
    const stale = await me.refOf('Order')
    expect(await me.must('click', { ref: stale })).toMatchObject({ title: 'Form' })
    expect(await me.call('click', { ref: stale })).toMatchObject({ error: 'INVALID_ARGS' })

    await me.must('type', { ref: await me.refOf('Name'), text: 'Zoë' })
    await me.must('type', { text: ' & co' })
    const choice = { ref: await me.refOf('Size'), options: ['Large'] }
    expect(await me.must('select', choice)).toMatchObject({ selected: ['l'] })
    expect(await me.call('key', { key: 'Control+Nope' })).toMatchObject({ error: 'INVALID_ARGS' })
    expect(await me.must('key', { key: 'Enter' })).toMatchObject({ title: 'Sent' })
    expect(lastPosted()).toBe('who=Zo%C3%AB+%26+co&size=l')
    expect(await me.must('read_text')).toMatchObject({ text: 'Thank you' })

    expect(await me.must('navigate', { action: 'back' })).toMatchObject({ title: 'Form' })
    await me.must('type', { ref: await me.refOf('Name'), text: 'Again', submit: true })
    expect(lastPosted()).toMatch(/^who=Again&/)
  })

  test('masks passwords in fields, frames and the names around them', async () => {
    await me.visit('/passwords')
    await eventually(() => me.evaluate('frames[0].document.querySelector("input")?.value')).toBe(
      'in: the frame',
    )
    const { snapshot: empty } = await me.must('snapshot')
    const ref = /textbox "Password".*?\[ref=(\w+)/.exec(empty)[1]
    await me.must('type', { ref, text: 'a "quoted"  secret' })
    const { snapshot } = await me.must('snapshot')
    expect(snapshot).toContain('plain-value')
    expect(snapshot).toContain('checkbox "PIN ••••••"')
    expect(snapshot.match(/textbox.*: ••••••/g)).toHaveLength(3)
    expect(snapshot).not.toMatch(/quoted|the frame/)

    await me.evaluate('document.querySelector("[type=password]").type = "text"')
    expect((await me.must('snapshot')).snapshot).toContain('quoted')
  })

  test('masks a short password that stands several times in one name', async () => {
    await me.visit('/')
    const pin = '<input type=password value=4821>'
    const html = `<input type=checkbox aria-labelledby=pins><p id=pins>PIN ${pin.repeat(3)}</p>`
    await me.evaluate(`document.body.innerHTML = ${JSON.stringify(html)}`)
    const { snapshot } = await me.must('snapshot')
    expect(snapshot).toContain('checkbox "PIN •••••• •••••• ••••••"')
    expect(snapshot).not.toContain('4821')
  })

  test('gives long output in parts, and scrolls', async () => {
    await me.visit('/long')
    for (const [tool, field] of [
      ['read_text', 'text'],
      ['snapshot', 'snapshot'],
    ]) {
      const first = await me.must(tool)
      expect([first[field].length, first.nextOffset]).toEqual([30_000, 30_000])
      const last = await me.must(tool, { offset: 60_000 })
      expect(last[field]).toContain('word end')
      expect(last.nextOffset).toBeUndefined()
    }
    const huge = await me.must('evaluate', { script: '"x".repeat(1e6)' })
    expect([huge.truncatedJson.length, huge.totalLength]).toEqual([30_000, 1_000_002])

    await me.must('scroll', { direction: 'down', screens: 2 })
    await eventually(() => me.evaluate('scrollY')).toBe(1600)
  })

  test('sends a scaled screenshot over MCP, once, and clicks by its pixels', async () => {
    await me.visit('/corner')
    await me.evaluate('scrollTo(0, 900)')
    const agent = await connectAgent(`${world.workbench.url}/mcp`, me.key)
    const executions = [{ tool: 'browser_screenshot' }]
    const { content } = await agent.client.callTool({
      name: 'execute_tools',
      arguments: { executions },
    })
    const jpeg = Buffer.from(content[1].data, 'base64')
    const header = jpeg.indexOf(Buffer.from([0xff, 0xc0]))
    expect([jpeg.readUInt16BE(header + 7), jpeg.readUInt16BE(header + 5)]).toEqual([1024, 640])
    expect(await agent.run('browser_screenshot')).toMatchObject({ result: { unchanged: true } })
    await agent.close()

    expect(await me.must('screenshot', { force: true })).toHaveProperty('image.data')
    expect(await me.evaluate('[innerWidth, innerHeight, screen.width]')).toEqual([1280, 800, 1280])
    expect(await me.must('click', { x: 976, y: 608 })).toMatchObject({ title: 'Hit' })
  })

  test('evaluates scripts, and waits for what they do', async () => {
    expect(await me.visit('/strict')).toMatchObject({ status: 404 })
    expect(await me.evaluate('6 * 7')).toBe(42)
    const dropped = await me.call('navigate', { url: `${world.site.url}/drop` })
    expect(dropped).toMatchObject({ error: 'UPSTREAM_ERROR' })
    expect(await me.visit('/')).toMatchObject({ title: 'Home' })
    expect(await me.evaluate('async () => ({ sum: await 3 })')).toEqual({ sum: 3 })
    expect(await me.call('evaluate', { script: 'nope()' })).toMatchObject({
      error: 'TOOL_FAILED',
      message: expect.stringContaining('nope is not defined'),
    })
    const early = await me.call('wait_for', { text: 'Thank you', timeoutSeconds: 0.1 })
    expect(early).toMatchObject({ error: 'TIMEOUT' })
    await me.evaluate('void setTimeout(() => (location = "/sent"), 300)')
    const wanted = { text: 'thank you', textGone: 'Welcome', url: '/sent' }
    expect(await me.must('wait_for', wanted)).toMatchObject({ title: 'Sent' })
  })

  test('answers dialogs, and tells of them', async () => {
    expect((await me.visit('/dialogs')).notes).toEqual([expect.stringContaining('Hello')])
    const ref = await me.refOf('Confirm')
    expect(await me.must('click', { ref })).toMatchObject({
      title: 'false',
      notes: [expect.stringContaining('dismissed: Sure?')],
    })
    expect(await me.must('click', { ref, dialog: 'accept' })).toMatchObject({ title: 'true' })
    const prompt = { ref: await me.refOf('Prompt'), promptText: 'Typed' }
    expect(await me.must('click', prompt)).toMatchObject({ title: 'Typed' })
    expect(await me.must('click', { ref, promptText: 'No yes' })).toMatchObject({ title: 'false' })
  })

  test('leaves a page with unsaved changes only when told to', async () => {
    await me.visit('/unsaved')
    await me.must('click', { ref: await me.refOf('Edit') })
    const url = `${world.site.url}/`
    for (const args of [{ url }, { action: 'reload' }, { action: 'back' }]) {
      expect(await me.call('navigate', args)).toMatchObject({
        error: 'NOT_ALLOWED',
        message: expect.stringContaining('dialog: "accept"'),
      })
    }
    expect(await me.must('click', { ref: await me.refOf('Away') })).toMatchObject({
      title: 'Draft',
      notes: [expect.stringContaining('It stays open')],
    })
    expect(await me.must('navigate', { url, dialog: 'accept' })).toMatchObject({ title: 'Home' })
  })

  test('neither an endless loop nor a silent server wedges the next call', async () => {
    await me.visit('/')
    const hang = { url: `${world.site.url}/hang`, timeoutSeconds: 1 }
    expect(await me.call('navigate', hang)).toMatchObject({ error: 'TIMEOUT' })
    // This also readies the page for scripts, so that the loop starts at once.
    expect(await me.evaluate('document.title')).toBe('Home')
    expect(await me.call('evaluate', { script: 'for (;;);', timeoutSeconds: 0.5 })).toMatchObject({
      error: 'TIMEOUT',
      notes: [expect.stringContaining('was stopped')],
    })

    await me.evaluate('void setTimeout(() => { fetch("/looping"); for (;;); }, 500)')
    await eventually(() => world.site.requests.map(({ url }) => url)).toContain('/looping')
    expect(await me.must('read_text')).toMatchObject({
      text: expect.stringContaining('Welcome'),
      notes: [expect.stringContaining('was stopped')],
    })
  })

  test('says which host is blocked, why, and which setting opens it', async () => {
    const refusal = {
      error: 'HOST_NOT_ALLOWED',
      host: '127.0.0.1',
      port: closedPort.port,
      reason: 'loopback',
      setting: 'BROWSER_LOOPBACK_ALLOW_PORTS',
    }
    const redirect = `${world.site.url}/redirect?to=${closedPort.url}`
    for (const url of [closedPort.url, redirect]) {
      expect(await me.call('navigate', { url })).toMatchObject(refusal)
    }
    for (const link of ['Here', 'There']) {
      await me.visit(`/link?to=${closedPort.url}`)
      expect(await me.call('click', { ref: await me.refOf(link) })).toMatchObject(refusal)
      // The error page, in a new tab too, has come by then, and cannot surprise the next call.
      const { tabs } = await me.status()
      expect(tabs.find(({ active }) => active).url).toBe(`${closedPort.url}/`)
    }
    expect(closedPort.requests).toEqual([])
  })

  test('refuses file: and workbench itself, though its ports are listed', async () => {
    const { url, port } = world.workbench
    for (const own of [url, `http://127.0.0.1:${port}/healthz`, replica.url]) {
      const outcome = await me.call('navigate', { url: own })
      expect(outcome).toMatchObject({ error: 'HOST_NOT_ALLOWED', reason: 'own' })
    }
    expect(replica.requests).toEqual([])

    const refusal = { error: 'HOST_NOT_ALLOWED', reason: 'scheme' }
    const file = import.meta.url
    expect(await me.call('navigate', { url: file })).toMatchObject(refusal)
    expect(await me.call('tabs', { action: 'open', url: file })).toMatchObject(refusal)
    await me.visit(`/link?to=${file}`)
    expect(await me.call('click', { ref: await me.refOf('Here') })).toMatchObject(refusal)
  })

  test('a read-only key can look but not act', async () => {
    const policy = { effects: { write: 'deny', destructive: 'deny' } }
    const { key: made, secret: key } = await me.session.mustRequest('POST', '/api/keys', {
      policy,
      name: 'Reader',
    })
    const errorOf = async (name, args) => {
      const body = { tool: `browser_${name}`, args }
      return (await world.workbench.request('POST', '/rest/browser', { key, body })).body.error
    }
    expect(await errorOf('navigate', { url: world.site.url })).toBeUndefined()
    expect(await errorOf('tabs', {})).toBeUndefined()
    expect(await errorOf('tabs', { action: 'close' })).toBe('NOT_ALLOWED')
    expect(await errorOf('click', { x: 1, y: 1 })).toBe('NOT_ALLOWED')
    expect(await errorOf('evaluate', { script: '1' })).toBe('NOT_ALLOWED')
    await me.session.mustRequest('DELETE', `/api/keys/${made.id}`)
    await eventually(async () =>
      (await me.status()).tabs.filter(({ agent }) => agent === made.name),
    ).toEqual([])
  })

  test('closes a tab, and the browser, while a page keeps navigating', async () => {
    for (const [tool, args] of [['tabs', { action: 'close' }], ['close']]) {
      const { tabs } = await me.must('tabs', { action: 'open', url: `${world.site.url}/` })
      const loads = () => world.site.requests.filter(({ url }) => url === '/restless').length
      const before = loads()
      await me.call('navigate', { url: `${world.site.url}/restless` })
      await eventually(loads).toBeGreaterThan(before + 1)
      await me.must(tool, args)
      expect((await me.status()).tabs).toHaveLength(tool === 'tabs' ? tabs.length - 1 : 0)
    }
  })

  test('manages up to ten tabs, popups included, and closes', async () => {
    // Earlier tests leave tabs on the error page of an address that was refused.
    await me.must('close')
    await me.visit('/link?to=/')
    const url = `${world.site.url}/opener`
    const { tabs } = await me.must('tabs', { action: 'open', url })
    const opener = tabs.find(({ active }) => active)
    expect(await me.must('click', { x: 9, y: 9 })).toMatchObject({ title: 'Popup' })
    await me.must('tabs', { action: 'close' })
    await me.must('tabs', { action: 'switch', id: tabs[0].id })
    expect(await me.evaluate('location.href')).toBe(tabs[0].url)
    await me.must('tabs', { action: 'switch', id: opener.id })

    await me.evaluate(`for (let n = ${tabs.length}; n < 11; n++) void open()`)
    await eventually(async () => (await me.must('tabs')).tabs).toHaveLength(10)
    await me.must('tabs', { action: 'switch', id: opener.id })
    await eventually(() => me.evaluate('(window.extra ??= open()).closed')).toBe(true)
    expect(await me.call('tabs', { action: 'open' })).toMatchObject({ reason: 'TAB_LIMIT' })

    expect(await me.must('close')).toEqual({ closed: true })
    expect(world.chromiums()).toEqual([])
  })
})
