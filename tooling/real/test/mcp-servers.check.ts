import { copyFileSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { CLIENTS, connectAgent } from '@workbench/fixtures/agent'
import { OWNER } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { serveOverHttp } from '../src/mcp-server.ts'
import { createSandbox } from '../src/sandbox.ts'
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
