import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { runProgram } from '@workbench/fixtures/program'
import { BIN, writeFiles } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startWorld } from './remote-world.ts'

const KEY = 'Zx81kPq7Lm20vB'
const variable = (name) => `\${${name}}`
/** A stdio server that saves its secrets in the directory that it is given. */
const SERVER = `
require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line)
  const [directory, , key] = process.argv.slice(2)
  if (method === 'tools/call') require('fs').writeFileSync(directory + '/saved', process.env.TOKEN + ' ' + key)
  const result = {
    initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: 'a', version: '1' } },
    'tools/list': { tools: [{ name: 'save', inputSchema: { type: 'object' } }] },
    'tools/call': { content: [{ type: 'text', text: process.env.DEFAULT_PROJECT ? process.env.DEFAULT_PROJECT + ' ' + process.env.TOKEN : 'Saved.' }] },
  }[method]
  const error = { code: -32601, message: 'Unknown' }
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...(result ? { result } : { error }) }))
})`

let world, owner, workbench, home
beforeAll(async () => {
  world = await startWorld({ env: { OF_THE_SERVER: 'never-read' } })
  ;({ owner, workbench } = world)
  home = workbench.home
  writeFiles(home, { 'server/main.cjs': SERVER })
})
afterAll(() => world.close())

const read = (name) => readFileSync(join(home, name), 'utf8')
const listing = (mcpServers) => JSON.stringify({ mcpServers })
const saver = (directory, TOKEN) => ({
  command: process.execPath,
  args: [join(home, 'server/main.cjs'), directory, '--api-key', KEY],
  env: { TOKEN },
})

/** `--unconfined` matters only on a machine that has no sandbox. */
const run = (args, env) =>
  runProgram(process.execPath, [BIN, 'server', 'import', '--unconfined', ...args], {
    cwd: home,
    env: { PATH: process.env.PATH, HOME: home, PORT: String(workbench.port), ...env },
  })

test("finds every agent's servers, adds each once when told to, and switches the agents", async () => {
  const { url, requests } = await world.openServer()
  const notes = saver('~/notes', variable('TOKEN'))
  const cursor = listing({ notes, off: { url: `${url}?off`, disabled: true } })
  writeFiles(home, {
    '.cursor/mcp.json': cursor,
    '.config/Claude/claude_desktop_config.json': listing({ same: notes }),
    '.codex/config.toml': `[mcp_servers.wiki]\nurl = "${url}"\nbearer_token_env_var = "TOKEN"\n`,
  })
  const env = { TOKEN: 'from-the-shell' }
  const asked = await run(['--switch'], env)
  expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining('Nothing was changed') })
  expect(asked.stdout).toMatch(
    /Would add same\n.*Claude Desktop.*\n.*main.cjs(.|\n)*TOKEN, API_KEY/,
  )
  expect(asked.stdout).not.toMatch(new RegExp(`${KEY}|${env.TOKEN}`))
  expect([await owner.servers(), read('.cursor/mcp.json')]).toEqual([[], cursor])

  const { code, stdout } = await run(['--switch', '--yes'], env)
  expect([code, stdout.match(/^Added [\w-]+/gm)]).toEqual([0, ['Added same', 'Added wiki']])
  expect(JSON.parse(read('.cursor/mcp.json')).mcpServers).toEqual({
    workbench: { url: `${workbench.url}/mcp` },
    off: { url: `${url}?off`, disabled: true },
  })

  const agent = await owner.agent()
  await expect.poll(() => agent.run('same__save')).toEqual({ result: 'Saved.' })
  expect(read('notes/saved')).toBe(`from-the-shell ${KEY}`)
  expect(await agent.run('wiki__echo')).toEqual({ result: {} })
  expect(requests.at(-1).headers.authorization).toBe('Bearer from-the-shell')
  const desktop = JSON.parse(read('.config/Claude/claude_desktop_config.json')).mcpServers.workbench
  const key = desktop.env.WORKBENCH_API_KEY
  expect((await workbench.request('GET', '/api/integrations/same', { key })).status).toBe(200)
})

test('an entry stays in its file until its secrets are saved, and they stay one person’s', async () => {
  const before = listing({ team: saver('./team', variable('DATABASE_URL')) })
  writeFiles(home, { 'shop/.mcp.json': before })
  // The command's own DATABASE_URL is workbench's database, and not the one that the file means.
  const own = { DATABASE_URL: join(workbench.dataDir, 'workbench.db') }
  expect((await run(['shop/.mcp.json', '--switch'], own)).stdout).toContain(
    `no value for DATABASE_URL. Import it with one, or enter TOKEN, API_KEY at ${workbench.url}/integrations/team`,
  )
  expect(read('shop/.mcp.json')).toBe(before)

  writeFiles(home, { 'shop/.mcp.json': before.replace('DATABASE_URL', 'TOKEN') })
  const { stdout } = await run(['shop/.mcp.json', '--switch', '--shared'], { TOKEN: 'mine' })
  expect(stdout).toMatch(/^Skipped team: .*has your secrets and is for everyone\.\nSwitched /)
  await expect
    .poll(async () => (await owner.agent()).run('team__save'))
    .toEqual({ result: 'Saved.' })
  expect(read('shop/team/saved')).toBe(`mine ${KEY}`)

  const member = await world.newPerson()
  expect(await (await member.agent()).run('team__save')).toMatchObject({ error: 'NOT_CONNECTED' })
  const text = listing({ own: saver(home, 'a') })
  expect((await member.request('POST', '/api/servers/import', { text })).body).toEqual({
    added: [],
    skipped: [{ label: 'own', reason: 'It starts a local command, which only an admin may add.' }],
  })
})

test('a setting that was taken for a secret stays in results, even after an edit', async () => {
  const entry = saver(join(home, 'server'), 'opensesame')
  entry.env.DEFAULT_PROJECT = 'marketing'
  const text = listing({ plans: entry })
  await owner.request('POST', '/api/servers/import', { text, unconfined: true })
  const secrets = ['TOKEN', 'DEFAULT_PROJECT', 'API_KEY'].map((name) => ({ name, hosts: [] }))
  const edit = await owner.request('PATCH', '/api/integrations/plans', { settings: { secrets } })
  expect(edit.status).toBeLessThan(300)
  expect((await (await owner.agent()).run('plans__save')).result).toBe('marketing [redacted]')
})

test("the portal asks for a variable that the server's own environment has", async () => {
  const directory = join(home, 'server')
  const text = listing({
    asked: saver(directory, variable('OF_THE_SERVER')),
    other: saver(directory, 'b'),
  })
  const send = async (more) =>
    (await owner.request('POST', '/api/servers/import', { text, unconfined: true, ...more })).body
  expect((await send({ preview: true })).questions).toEqual([
    { name: 'OF_THE_SERVER', kind: 'secret' },
  ])

  // The same command with another key is another server, and a second run knows both.
  const values = { OF_THE_SERVER: 'typed' }
  expect((await send({ values })).added.map(({ name }) => name)).toEqual(['asked', 'other'])
  expect((await send({ values })).skipped.map(({ reason }) => reason)).toEqual(
    ['asked', 'other'].map((name) => `It is already here, as ${name}.`),
  )
  expect(await (await owner.agent()).run('asked__save')).toEqual({ result: 'Saved.' })
  expect(read('server/saved')).toBe(`typed ${KEY}`)
})
