import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLIENTS, connectAgent } from '@workbench/fixtures/agent'
import { executablePath } from '@workbench/fixtures/chromium'
import { freePort, startService } from '@workbench/fixtures/http'
import { OWNER } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { serveOverHttp, startEverything } from '../src/mcp-server.ts'
import { answers, createSandbox } from '../src/sandbox.ts'
import { startWorld } from '../src/world.ts'

const BRIDGE_KEY = 'bridge-key-0123456789'
const PICTURE = new URL('../../../docs/images/portal.png', import.meta.url)

let world, sandbox, agent, everythingUrl, note
beforeAll(async () => {
  sandbox = await createSandbox()
  note = join(sandbox.home, 'note.txt')
  let filesUrl
  ;[world, filesUrl, everythingUrl] = await Promise.all([
    startWorld(),
    serveOverHttp(sandbox, ['mcp-server-filesystem', sandbox.home]),
    serveOverHttp(sandbox, ['mcp-server-everything'], BRIDGE_KEY),
  ])
  const add = (...args) => world.workbench.mustRun('server', 'add', ...args)
  await add('files', filesUrl)
  await add('everything', everythingUrl, '--header', `X-API-Key: ${BRIDGE_KEY}`)
  agent = await world.agent()
})
afterAll(() => Promise.all([world?.close(), sandbox?.close()]))
beforeEach(() => writeFileSync(note, 'As it was'))

/** Each way to call server-filesystem's `write_file`, giving all that the agent is told. */
const DOORS = {
  async execute_tools(key, args) {
    const caller = await connectAgent(`${world.workbench.url}/mcp`, key)
    return JSON.stringify(await caller.run('files__write_file', args))
  },
  'an exposed tool': (key, args) => callAt('/mcp?expose=files', key, 'files__write_file', args),
  'the relay': (key, args) => callAt('/mcp/files', key, 'write_file', args),
  async REST(key, args) {
    const body = { tool: 'files__write_file', args }
    return (await world.workbench.request('POST', '/rest/files', { key, body })).text
  },
}

async function callAt(path, key, name, args) {
  const { client } = await connectAgent(world.workbench.url + path, key, 'v1')
  const reply = await client.callTool({ name, arguments: args }).catch((error) => error.data)
  await client.close()
  return JSON.stringify(reply)
}

describe("server-filesystem's write_file, which is marked destructive", () => {
  let keys
  beforeAll(async () => {
    const keyWith = (...flags) => world.workbench.createKey(OWNER, ...flags)
    keys = {
      open: await keyWith(),
      deny: await keyWith('--deny', 'write'),
      ask: await keyWith('--ask', 'write'),
    }
  })

  describe.each(Object.entries(DOORS))('through %s', (door, call) => {
    const overwrite = (key) => call(key, { path: note, content: door })

    test('overwrites a file, but not under --deny write', async () => {
      expect(await overwrite(keys.deny)).toContain('NOT_ALLOWED')
      expect(readFileSync(note, 'utf8')).toBe('As it was')
      await overwrite(keys.open)
      expect(readFileSync(note, 'utf8')).toBe(door)
    })

    test('waits for approval under --ask write', async () => {
      const answer = await overwrite(keys.ask)
      expect(answer).toContain('APPROVAL_REQUIRED')
      expect(readFileSync(note, 'utf8')).toBe('As it was')

      const [id] = /(?<=\/approvals\/)\w+/.exec(answer)
      await world.session.mustRequest('POST', `/api/approvals/${id}`, { approve: true })
      await overwrite(keys.ask)
      expect(readFileSync(note, 'utf8')).toBe(door)
    })
  })
})

describe('what a server gives both as content and as structuredContent arrives once', () => {
  const contentOf = async (tool, args) =>
    (
      await agent.client.callTool({
        name: 'execute_tools',
        arguments: { executions: [{ tool, args }] },
      })
    ).content

  test('a text file', async () => {
    expect(await agent.run('files__read_text_file', { path: note })).toEqual({
      result: { content: 'As it was' },
    })
  })

  test('a picture', async () => {
    const path = join(sandbox.home, 'picture.png')
    copyFileSync(PICTURE, path)
    const data = readFileSync(path, 'base64')
    const [{ text }, ...rest] = await contentOf('files__read_media_file', { path })
    expect(rest).toEqual([{ type: 'image', mimeType: 'image/png', data }])
    expect(text.includes(data.slice(0, 100))).toBe(false)
  })

  test('an object', async () => {
    expect(await agent.run('everything__get-structured-content', { location: 'Chicago' })).toEqual({
      result: {
        temperature: expect.any(Number),
        conditions: expect.any(String),
        humidity: expect.any(Number),
      },
    })
  })
})

test.each(CLIENTS)(
  'the relay passes on prompts, resources and progress to a %s client',
  async (kind) => {
    const key = await world.workbench.createKey()
    const { client } = await connectAgent(`${world.workbench.url}/mcp/everything`, key, kind)
    const prompt = await client.getPrompt({ name: 'args-prompt', arguments: { city: 'Tromsø' } })
    expect(prompt.messages[0].content.text).toContain('Tromsø')
    const [{ uri }] = (await client.listResources()).resources
    expect((await client.readResource({ uri })).contents).toMatchObject([{ uri }])

    const steps = []
    const call = { name: 'trigger-long-running-operation', arguments: { duration: 0.3, steps: 3 } }
    const options = { onprogress: ({ progress }) => steps.push(progress) }
    await (kind === 'v1'
      ? client.callTool(call, undefined, options)
      : client.callTool(call, options))
    // The last step's notification races the reply.
    expect(steps.slice(0, 2)).toEqual([1, 2])
    await client.close()
  },
)

test("a server's key is masked when the server echoes it", async () => {
  expect(await agent.run('everything__echo', { message: BRIDGE_KEY })).toMatchObject({
    result: 'Echo: [redacted]',
  })
})

test("a stale key is mended at the agent's link", async () => {
  const { page, workbench } = world
  await workbench.mustRun(
    'server',
    'add',
    'stale',
    `${everythingUrl}?stale`,
    '--header',
    'X-API-Key: an-old-key-0123456789',
  )
  const echo = () => agent.run('stale__echo', { message: 'hello' })
  await expect.poll(echo).toMatchObject({ error: 'NOT_CONNECTED' })
  const { url, connectionId } = await echo()
  await page.goto(url)
  await page.getByLabel(/x-api-key/i).fill(BRIDGE_KEY)
  await page.keyboard.press('Enter')
  expect(await agent.call('wait_for_connection', { connectionId })).toMatchObject({
    status: 'CONNECTED',
  })
  expect(await echo()).toEqual({ result: 'Echo: hello' })
})

const STATE_IS_GONE = expect.stringContaining('is gone')

describe.each([
  ['streamableHttp', 'http'],
  ['sse', 'sse'],
])("server-everything's own %s server", (transport, name) => {
  let server
  /** The server remembers for each session whether this is on. */
  const toggle = async (by) => {
    const { result, ...rest } = await by.run(`${name}__toggle-subscriber-updates`)
    return { did: result?.split(' ')[0], ...rest }
  }
  beforeAll(async () => {
    server = await startEverything(sandbox, transport)
    await world.workbench.mustRun('server', 'add', name, server.url)
  })

  test('keeps the state of two agents apart', async () => {
    const [one, two] = [await world.agent(), await world.agent()]
    const did = [await toggle(one), await toggle(two), await toggle(one)].map((it) => it.did)
    expect(did).toEqual(['Started', 'Started', 'Stopped'])
  })

  test('works after its own restart, and the agent is told once', async () => {
    const own = await world.agent()
    expect(await toggle(own)).toEqual({ did: 'Started' })
    await server.stop()
    expect(await toggle(own)).toMatchObject({ reason: 'UPSTREAM_UNREACHABLE' })
    server = await startEverything(sandbox, transport, server.port)
    expect(await toggle(own)).toEqual({ did: 'Started', warnings: [STATE_IS_GONE] })
    expect(await toggle(own)).toEqual({ did: 'Stopped' })
  })

  test("keeps its state over workbench's restart, unless the session was a socket", async () => {
    const own = await world.agent()
    await toggle(own)
    await world.workbench.stop()
    await world.workbench.start()
    const lost = { did: 'Started', warnings: [STATE_IS_GONE] }
    expect(await toggle(own)).toEqual(name === 'sse' ? lost : { did: 'Stopped' })
  })

  test('is found from its bare host', async () => {
    await world.workbench.mustRun('server', 'add', `bare-${name}`, `localhost:${server.port}`)
    const own = await world.agent()
    expect(await own.run(`bare-${name}__echo`, { message: 'hi' })).toEqual({ result: 'Echo: hi' })
  })
})

test.each(['mcp', 'sse'])(
  'Playwright MCP at /%s keeps a page through its heartbeat',
  async (path) => {
    const site = await startService(({ url }, response) =>
      response.setHeader('content-type', 'text/html').end(`<title>Page ${url}</title>`),
    )
    onTestFinished(site.close)
    const port = await freePort()
    const flags = `--host 127.0.0.1 --port ${port} --allowed-hosts 127.0.0.1:${port} --headless --isolated --no-sandbox`
    const server = sandbox.start('playwright-mcp', [
      ...flags.split(' '),
      '--executable-path',
      executablePath,
    ])
    onTestFinished(server.stop)
    await server.until(() => answers(`http://127.0.0.1:${port}`))
    await world.workbench.mustRun('server', 'add', `pw-${path}`, `http://127.0.0.1:${port}/${path}`)

    const agents = [await world.agent(), await world.agent()]
    for (const [index, { run }] of agents.entries()) {
      expect(
        await run(`pw-${path}__browser_navigate`, { url: `${site.url}/${index}` }),
      ).toHaveProperty('result')
    }
    // It pings every 3 s, and closes a session that has not answered in 5.
    await sleep(9000)
    for (const [index, { run }] of agents.entries()) {
      const title = await run(`pw-${path}__browser_evaluate`, { function: '() => document.title' })
      expect(title).toEqual({ result: expect.stringContaining(`"Page /${index}"`) })
    }
  },
)
