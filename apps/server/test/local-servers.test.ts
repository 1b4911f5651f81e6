import { existsSync, mkdirSync, readdirSync, rmdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { afterAll, beforeAll, describe, expect, vi } from 'vitest'
import { addCommand, enter, fixture, pageOf, startLocalWorld, test } from './local-world.ts'

const SOON = { timeout: 15_000 }
let world
beforeAll(async () => {
  world = await startLocalWorld()
})
afterAll(() => world.close())

const found = async (agent, query, integration) =>
  (await agent.call('search_tools', { query, integration })).tools.map(({ name }) => name)

test('the command adds a server for the first admin alone, until it is shared', async () => {
  const { workbench, owner } = world
  const { words } = fixture()
  const said = await workbench.mustRun('server', 'add', 'mine', '--env', 'A=b=c', '--', ...words)
  expect(said).toBe('Added mine, for owner@localhost alone.')
  const member = await world.newPerson()
  const [ours, theirs] = [await owner.agent(), await member.agent()]
  await vi.waitFor(async () => expect((await ours.run('mine__env')).result.A).toBe('b=c'), SOON)
  expect(await theirs.run('mine__echo')).toMatchObject({ error: 'TOOL_NOT_FOUND' })
  expect(await workbench.mustRun('server', 'list')).toMatch(/mine .*stdio-server.* owner@localhost/)

  await workbench.mustRun('server', 'effect', 'mine', 'echo', 'destructive')
  await workbench.mustRun('server', 'share', 'mine')
  await vi.waitFor(async () => expect(await theirs.run('mine__echo')).toEqual({ result: {} }), SOON)
  expect(await workbench.mustRun('server', 'list')).toMatch(/mine__echo=destructive +everyone/)
  expect((await pageOf(member, 'mine')).settings).toBeUndefined()
  expect((await pageOf(owner, 'mine')).settings.env).toEqual({ A: 'b=c' })
})

test('only an admin adds one, and a former admin cannot run theirs', async () => {
  const { settings } = fixture()
  const person = await world.newPerson()
  const setAdmin = (admin) =>
    world.owner.request('PATCH', `/api/admin/users/${person.id}`, { admin })
  expect((await addCommand(person, 'own', settings)).body.error).toBe('NOT_ALLOWED')
  await setAdmin(true)
  await vi.waitFor(async () => expect((await addCommand(person, 'own', settings)).status).toBe(201))
  const agent = await person.agent()
  expect(await agent.run('own__echo')).toEqual({ result: {} })
  await setAdmin(false)
  await vi.waitFor(
    async () => expect((await agent.run('own__echo')).error).toBe('NOT_ALLOWED'),
    SOON,
  )
  expect(await agent.call('search_tools', { query: 'echo' })).toHaveProperty('tools')
})

test.each([
  [{ command: 'npx -y some-server' }, 'no shell reads it'],
  [{ command: 'https://example.com/mcp' }, 'remote server'],
  [{ command: 'A=b' }, 'environment variable'],
  [{ args: ['a', '|', 'tee'] }, '"|" would do nothing'],
  [{ args: ['a\0b'] }, 'NUL'],
  [{ secrets: [{ name: 'KEY=hunter2' }] }, 'each person enters their own'],
  [{ secrets: [{ name: 'KEY', hosts: ['*'] }] }, 'Tie KEY'],
  [{ secrets: [{ name: 'KEY' }], env: { KEY: 'a' } }, 'both a variable and a secret'],
  [{ mounts: [{ path: 'docs' }] }, 'full path'],
  [{ mounts: [{ path: '/no/such/place' }] }, '/no/such/place'],
])('refuses %j', async (settings, reason) => {
  const { body } = await addCommand(world.owner, 'bad', { command: 'node', ...settings })
  expect(body).toMatchObject({ error: 'INVALID_SERVER', message: expect.stringContaining(reason) })
  expect(body.message).not.toContain('hunter2')
})

test('an argument stays text', async () => {
  const file = join(world.workbench.home, 'made-by-a-shell')
  const { settings } = fixture()
  const args = [...settings.args, `$(touch ${file})`, `; touch ${file}`]
  await addCommand(world.owner, 'plain', { ...settings, args, unconfined: true })
  expect(await (await world.owner.agent()).run('plain__echo')).toEqual({ result: {} })
  expect(existsSync(file)).toBe(false)
})

test('one agent has one process at every door, under policy and on the record', async () => {
  const { workbench, owner, keep } = world
  const server = await world.add('doors')
  expect(server.processes()).toBe(0)
  const key = await owner.key()
  const at = (path, as = key) => keep(connectAgent(workbench.url + path, as))
  const rest = (tool, as = key) =>
    workbench.request('POST', '/rest/doors', { key: as, body: { tool: `doors__${tool}` } })

  expect((await (await at('/mcp')).run('doors__count')).result).toMatchObject({
    count: 1,
    starts: 1,
  })
  expect((await (await at('/mcp?expose=doors')).call('doors__count')).count).toBe(2)
  expect((await rest('count')).body.result.count).toBe(3)
  expect((await (await at('/mcp/doors')).call('count')).count).toBe(4)
  expect((await (await owner.agent()).run('doors__count')).result.count).toBe(1)
  expect(server.processes()).toBe(2)

  const reader = await workbench.createKey(undefined, '--read-only')
  expect((await rest('count', reader)).body.error).toBe('NOT_ALLOWED')
  await expect((await at('/mcp/doors', reader)).call('count')).rejects.toThrow('may not call')
  expect((await rest('echo', reader)).status).toBe(200)
  await vi.waitFor(async () => {
    const { entries } = (await owner.request('GET', '/api/activity?integration=doors')).body
    const calls = entries.filter(({ tool }) => tool === 'doors__count')
    expect(calls.map(({ door, outcome }) => `${door} ${outcome}`).sort()).toEqual([
      ...['mcp ok', 'mcp ok', 'mcp ok', 'relay NOT_ALLOWED', 'relay ok'],
      ...['rest NOT_ALLOWED', 'rest ok'],
    ])
  }, SOON)
})

test("with perPerson, a person's agents share a process, and other people do not", async () => {
  await world.add('joint', { perPerson: true, shared: true })
  const people = [world.owner, world.owner, await world.newPerson()]
  const counts = []
  for (const person of people)
    counts.push((await (await person.agent()).run('joint__count')).result)
  expect(counts).toMatchObject([{ count: 1 }, { count: 2 }, { count: 1, starts: 1 }])
})

test("tools that one agent's calls add are found by that agent alone", async () => {
  await world.add('garden')
  const [one, other] = [await world.owner.agent(), await world.owner.agent()]
  await one.run('garden__grow', { name: 'tulip' })
  expect(await found(one, 'tulip', 'garden')).toEqual(['garden__tulip'])
  expect(await one.run('garden__tulip')).toEqual({ result: { grown: 'tulip' } })
  expect(await found(other, 'tulip', 'garden')).toEqual([])
})

describe('secrets', () => {
  const secrets = [{ name: 'TOKEN' }, { name: 'OTHER' }]
  const backwards = (text) => ({ result: { text: [...text].reverse().join('') } })

  test('each person enters their own, which never come back', async () => {
    const { owner, workbench } = world
    await world.add('keyed', { secrets, shared: true, env: { API_KEY: 'shared-key-93kd81' } })
    const member = await world.newPerson()
    const [ours, theirs] = [await owner.agent(), await member.agent()]
    expect(await ours.run('keyed__echo')).toMatchObject({
      error: 'NOT_CONNECTED',
      url: expect.stringContaining('/connect/'),
    })
    const search = await ours.call('search_tools', { query: 'echo', integration: 'keyed' })
    expect(search.incomplete).toMatchObject([{ integration: 'keyed', code: 'NOT_CONNECTED' }])
    expect((await enter(owner, 'keyed', { TOKEN: 'a' })).body.message).toBe('OTHER is required.')

    await enter(owner, 'keyed', { TOKEN: ' owners-token-1x9q\n', OTHER: 'two\nlinés-83jf' })
    const body = { values: { TOKEN: 'members-token-77ab', OTHER: 'x' } }
    await workbench.request('POST', '/api/auth/apikey/keyed', { key: await member.key(), body })
    const name = { name: 'TOKEN' }
    expect(await ours.run('keyed__backwards', name)).toEqual(backwards('owners-token-1x9q'))
    expect(await theirs.run('keyed__backwards', name)).toEqual(backwards('members-token-77ab'))
    const hidden = { TOKEN: '[redacted]', OTHER: '[redacted]', API_KEY: '[redacted]' }
    expect((await ours.run('keyed__env')).result).toMatchObject(hidden)
    const { processes } = await pageOf(owner, 'keyed')
    expect(processes).toMatchObject([
      { state: 'running', log: expect.stringMatching(/with \[redacted\]$/) },
    ])
    expect(JSON.stringify(processes) + workbench.output()).not.toMatch(/(owners|members)-token/)
  })

  test('a process ends with its secrets, and a changed command does not get them', async () => {
    const { owner } = world
    const server = await world.add('moved', { secrets: [{ name: 'TOKEN' }] })
    const agent = await owner.agent()
    const token = (account) => agent.run('moved__backwards', { name: 'TOKEN' }, { account })
    await enter(owner, 'moved', { TOKEN: 'first-token-1a2b' })
    await enter(owner, 'moved', { TOKEN: 'work-token-9z8y' }, '?account=work')
    expect(await token()).toEqual(backwards('first-token-1a2b'))
    expect(await token('work')).toEqual(backwards('work-token-9z8y'))
    await owner.request('DELETE', '/api/connections/moved?account=work')
    expect(server.processes()).toBe(1)

    await enter(owner, 'moved', { TOKEN: 'second-token-3c4d' })
    expect(await token()).toEqual(backwards('second-token-3c4d'))
    await vi.waitFor(() => expect(server.processes()).toBe(1), SOON)

    const change = (settings) => owner.request('PATCH', '/api/integrations/moved', { settings })
    await change({ idleSeconds: 100 })
    expect(await token()).toEqual(backwards('second-token-3c4d'))
    await change({ env: { BASE_URL: 'https://elsewhere.example' } })
    expect((await token()).error).toBe('NOT_CONNECTED')
    expect(server.processes()).toBe(0)
  })
})

test('its home lasts, is private to its person, and goes with the server or the person', async () => {
  const { owner, workbench } = world
  const server = await world.add('homely', { shared: true })
  const member = await world.newPerson()
  const [ours, theirs] = [await owner.agent(), await member.agent()]
  const { HOME } = (await ours.run('homely__env')).result
  const path = join(HOME, 'note')
  await ours.run('homely__write', { path, text: 'kept' })
  await owner.request('PATCH', '/api/integrations/homely', { settings: { env: { NEW: 'one' } } })
  expect(await ours.run('homely__read', { path })).toEqual({ result: { text: 'kept' } })
  expect((await theirs.run('homely__read', { path })).message).toContain('ENOENT')

  const theirHomes = join(workbench.dataDir, 'homes', member.id)
  expect(readdirSync(theirHomes)).toHaveLength(1)
  await owner.request('DELETE', `/api/admin/users/${member.id}`)
  expect(existsSync(theirHomes)).toBe(false)
  await vi.waitFor(() => expect(server.processes()).toBe(1), SOON)
  await workbench.mustRun('server', 'remove', 'homely')
  expect(existsSync(HOME)).toBe(false)
})

test('a mount that has become a link to another place is refused, until it is added again', async () => {
  const { workbench, owner } = world
  const [inbox, personal] = ['inbox', 'personal'].map((it) => join(workbench.home, it))
  for (const path of [inbox, personal]) mkdirSync(path)
  writeFileSync(join(personal, 'diary'), 'private')
  const mounts = [{ path: inbox }]
  await world.add('swapped', { mounts })
  rmdirSync(inbox)
  symlinkSync(personal, inbox)
  const agent = await owner.agent()
  const read = () => agent.run('swapped__read', { path: join(inbox, 'diary') })
  const change = (settings) => owner.request('PATCH', '/api/integrations/swapped', { settings })
  expect((await read()).message).toContain('leads it to another place')
  expect((await change({ mounts, idleSeconds: 9 })).body.error).toBe('INVALID_SERVER')
  await change({ mounts: [] })
  await change({ mounts })
  expect(await read()).toEqual({ result: { text: 'private' } })
})

test('the command takes mounts and paths as they are typed', async () => {
  const { workbench, owner } = world
  for (const name of ['docs', 'out', 'other']) mkdirSync(join(workbench.home, name))
  const [docs, out] = ['docs/a', 'out/b'].map((it) => join(workbench.home, it))
  writeFileSync(docs, 'text')
  const flags = [
    '--mount',
    '~/docs',
    '--mount',
    './out/:rw',
    '--',
    ...fixture().words,
    './other',
    '/usr/bin/env',
  ]
  const said = await workbench.mustRun('server', 'add', 'files', ...flags)
  expect(said.match(/It cannot see \S+/g)).toEqual([
    `It cannot see ${join(workbench.home, 'other')}.`,
  ])
  const agent = await owner.agent()
  await vi.waitFor(async () => {
    expect(await agent.run('files__read', { path: docs })).toEqual({ result: { text: 'text' } })
  }, SOON)
  expect((await agent.run('files__write', { path: docs, text: '' })).message).toContain('EROFS')
  expect(await agent.run('files__write', { path: out, text: '' })).toEqual({ result: {} })

  const stray = await workbench.cli('server', 'add', 'x', 'https://example.com', '--env', 'A=b')
  expect(stray.stderr).toContain('--env is for a local server')
  const bare = await workbench.cli('server', 'add', 'x', 'npx', '-y', 'some-server')
  expect(bare.stderr).toContain('Put -- before a command')
  const quoted = await workbench.cli('server', 'add', 'x', 'npx -y some-server')
  expect(quoted.stderr).toContain('Put -- before a command')
})
