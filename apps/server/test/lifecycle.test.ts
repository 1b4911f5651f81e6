import { readFileSync, renameSync, statSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { CLIENTS, connectAgent } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { createWorkbench, OWNER } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'
import { DESK_KEY, deskPlugin, openPlugin, startDesk } from './desk.ts'

async function closing(starting) {
  const thing = await starting
  onTestFinished(thing.close)
  return thing
}

test('the first start makes a private data directory, a key and an owner', async () => {
  const workbench = await closing(createWorkbench({ env: { OWNER_EMAIL: 'Me@Example.com' } }))
  await workbench.start()
  const mode = (name) => statSync(join(workbench.dataDir, name)).mode & 0o777
  expect(['.', 'encryption.key', 'workbench.db'].map(mode)).toEqual([0o700, 0o600, 0o600])
  expect(await workbench.mustRun('user', 'list')).toMatch(/me@example\.com +admin +active/)
  expect((await workbench.request('GET', '/readyz')).status).toBe(200)

  const second = await workbench.cli('serve')
  expect(second).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`PORT: ${workbench.port} is in use`),
  })
  expect(await workbench.cli('serve', '--port', '3000')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/unknown option '--port'.*PORT=3000 workbench serve/s),
  })
})

test('a connection saved just before kill -9 is there afterwards, but not for a wrong key', async () => {
  const desk = await closing(startDesk())
  const workbench = await closing(createWorkbench({ plugins: deskPlugin(desk.url) }))
  await workbench.start()
  const key = await workbench.createKey()
  const agent = await connectAgent(`${workbench.url}/mcp`, key, 'v1')
  await workbench.request('POST', '/api/auth/apikey/desk', {
    key,
    body: { values: { key: DESK_KEY } },
  })
  await workbench.stop('SIGKILL')

  await expect(workbench.start({ ENCRYPTION_KEY: 'ab'.repeat(32) })).rejects.toThrow(
    /workbench: .*key/,
  )
  const keyFile = join(workbench.dataDir, 'encryption.key')
  renameSync(keyFile, `${keyFile}.away`)
  await expect(workbench.start()).rejects.toThrow('Restore that file or set ENCRYPTION_KEY')

  await workbench.start({ ENCRYPTION_KEY: readFileSync(`${keyFile}.away`, 'utf8') })
  expect(await agent.run('desk_get_ticket', { number: 4 })).toHaveProperty('result.number', 4)
})

test('SIGTERM drops a silent socket, and lets a call in progress finish', async () => {
  const workbench = await closing(createWorkbench({ plugins: openPlugin }))
  let stopped
  const slow = await closing(
    startService(async () => {
      stopped = workbench.stop()
      await expect.poll(workbench.output).toContain('Stopping')
      await expect.poll(() => silent.closed).toBe(true)
      return { done: true }
    }),
  )
  await workbench.start()
  const silent = connect(workbench.port, '127.0.0.1').resume()
  const body = { tool: 'open_fetch', args: { url: slow.url } }
  const reply = await workbench.request('POST', '/rest/open', {
    key: await workbench.createKey(),
    body,
  })
  expect(reply.body).toEqual({ result: { done: true } })
  expect(await stopped).toBe(0)
})

test("a call's deadline, and its caller leaving or cancelling, end the request that it made", async () => {
  let ended = 0
  const stalled = await closing(startService((_, response) => response.on('close', () => ended++)))
  const workbench = await closing(createWorkbench({ plugins: openPlugin }))
  const key = await workbench.createKey()
  const execution = { tool: 'open_fetch', args: { url: stalled.url } }

  await workbench.start()
  const ways = CLIENTS.flatMap((kind) => [
    [kind, 'close'],
    [kind, 'cancel'],
  ])
  for (const [index, [kind, how]] of ways.entries()) {
    const agent = await connectAgent(`${workbench.url}/mcp`, key, kind)
    const cancel = new AbortController()
    const params = { name: 'execute_tools', arguments: { executions: [execution] } }
    const options = { signal: cancel.signal }
    const call = agent.client
      .callTool(params, ...(kind === 'v1' ? [undefined, options] : [options]))
      .catch(() => 'left')
    await expect.poll(() => stalled.requests.length).toBe(index + 1)
    await (how === 'close' ? agent.close() : cancel.abort())
    expect(await call).toBe('left')
    await expect.poll(() => ended).toBe(index + 1)
  }

  await workbench.stop()
  await workbench.start({ TOOL_TIMEOUT_SECONDS: '1' })
  const reply = await workbench.request('POST', '/rest/open', { key, body: execution })
  expect(reply).toMatchObject({ status: 504, body: { error: 'TIMEOUT' } })
  // On a busy machine the deadline can pass before the request arrives.
  await expect.poll(() => stalled.requests.length - ended).toBe(0)
})

test('broken plugins are reported by file and field while the rest load', async () => {
  const manifest = (name, auth = "{ type: 'none' }") =>
    `export default { name: '${name}', version: '1.0.0', auth: ${auth} }`
  const workbench = await closing(
    createWorkbench({
      plugins: {
        ...openPlugin,
        'throws/manifest.ts': manifest('throws'),
        'throws/tools/index.ts': "throw new Error('no config')",
        'hangs/manifest.ts': `await new Promise(() => {})\n${manifest('hangs')}`,
        'hangs/tools/index.ts': '',
        'invalid/manifest.ts': manifest(
          'invalid',
          "{ type: 'apikey', fields: [{ key: 'k', label: 'K', secret: true }] }",
        ),
        'invalid/tools/index.ts': '',
      },
    }),
  )
  await workbench.start()
  const logged = workbench
    .output()
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line))
  expect(logged.filter(({ level }) => level === 'error')).toMatchObject([
    { plugin: 'hangs', file: expect.stringContaining('manifest.ts') },
    { plugin: 'invalid', file: expect.stringContaining('manifest.ts'), field: 'auth.headerName' },
    {
      plugin: 'throws',
      file: expect.stringContaining('tools/index.ts'),
      msg: expect.stringContaining('no config'),
    },
  ])
  const agent = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())
  expect(await agent.run('open_echo')).toEqual({ result: {} })

  expect(await workbench.cli('plugin', 'check', 'plugins/invalid')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/manifest\.ts.*auth\.headerName/),
  })
  expect(await workbench.cli('plugin', 'check', 'plugins/missing')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/missing: There is no such directory/),
  })
  expect(await workbench.mustRun('plugin', 'check', 'plugins/open/')).toContain('open_echo')
})

test('the command line ends access while the server runs', async () => {
  const workbench = await closing(createWorkbench())
  await workbench.start()
  const email = 'member@example.com'
  await workbench.mustRun('user', 'add', email)
  const [first, second] = [
    await workbench.createKey(email, '--name', 'laptop'),
    await workbench.createKey(email),
  ]
  const status = async (key) => (await workbench.request('GET', '/api/connections', { key })).status
  async function statusesASecondAfter(...command) {
    await Promise.all([first, second].map(status))
    await workbench.mustRun(...command)
    await sleep(1000)
    return Promise.all([first, second].map(status))
  }

  expect(await statusesASecondAfter('user', 'suspend', email)).toEqual([401, 401])
  expect(await statusesASecondAfter('user', 'resume', email)).toEqual([200, 200])
  const listing = await workbench.mustRun('key', 'list', email)
  expect(listing).not.toContain(first)
  expect(await statusesASecondAfter('key', 'revoke', /(\S+).*laptop/.exec(listing)[1])).toEqual([
    401, 200,
  ])
  expect(await statusesASecondAfter('user', 'remove', email)).toEqual([401, 401])

  expect((await workbench.cli('key', 'create', email)).stderr).toContain('No user has the email')
  expect((await workbench.cli('user', 'add', OWNER)).stderr).toContain('already a user')
  expect((await workbench.cli('user', 'add', 'nobody')).stderr).toContain('not an email address')
})
