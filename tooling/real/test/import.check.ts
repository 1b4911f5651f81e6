import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { connectAgent } from '@workbench/fixtures/agent'
import { BIN, startWorkbench, writeFiles } from '@workbench/fixtures/workbench'
import { afterEach, beforeEach, expect, onTestFinished, test } from 'vitest'
import { serveOverHttp } from '../src/mcp-server.ts'
import { PEERS_PATH } from '../src/peers.ts'
import { createSandbox } from '../src/sandbox.ts'

const KEY = 'bridge-key-0123456789'
const TOKEN = `\${TOKEN}`
const ECHO = { result: 'Echo: hello' }
/** workbench fetches packages, so it reaches the registry as this machine does. */
const FOR_NPM = Object.entries(process.env).filter(([name]) =>
  /^(npm_config_(registry|cafile)|NODE_EXTRA_CA_CERTS|SSL_CERT_FILE|(https|no)_proxy)$/i.test(name),
)

let workbench, sandbox, agent, openUrl, keyedUrl
beforeEach(async () => {
  sandbox = await createSandbox()
  ;[workbench, openUrl, keyedUrl] = await Promise.all([
    startWorkbench({ env: { ...Object.fromEntries(FOR_NPM), PATH: PEERS_PATH } }),
    serveOverHttp(sandbox, ['mcp-server-everything']),
    serveOverHttp(sandbox, ['mcp-server-everything'], KEY),
  ])
  agent = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())
})
afterEach(() => Promise.all([workbench?.close(), sandbox?.close()]))

/** The command runs as the person whose home the sandbox is. */
const environment = () => ({
  DATA_DIR: workbench.dataDir,
  PORT: String(workbench.port),
  TOKEN: KEY,
})
const runImport = (...args) =>
  sandbox.run(process.execPath, [BIN, 'server', 'import', ...args], { env: environment() })
const addedIn = (report) => [...report.matchAll(/^Added ([\w-]+)\./gm)].map(([, name]) => name)
const read = (name) => readFileSync(join(sandbox.home, name), 'utf8')

/** A first call may find that its package is still being fetched. */
const expectCall = (tool, args) => expect.poll(() => agent.run(tool, args), { timeout: 120_000 })
const expectEcho = (name) => expectCall(`${name}__echo`, { message: 'hello' }).toEqual(ECHO)

test("a developer's ten servers all import, and those that need no service answer", async () => {
  const npx = (name, ...args) => ({ command: 'npx', args: ['-y', name, ...args] })
  const official = (name, ...args) => npx(`@modelcontextprotocol/server-${name}@2026.8.31`, ...args)
  const mcpServers = {
    files: official('filesystem', '~/notes'),
    memory: { ...official('memory'), env: { MEMORY_FILE_PATH: '~/memory/graph.jsonl' } },
    everything: { ...official('everything'), env: { SERVICE_TOKEN: KEY } },
    thinking: official('sequential-thinking'),
    time: { command: 'uvx', args: ['mcp-server-time', '--local-timezone=Europe/Paris'] },
    git: { command: 'uvx', args: ['mcp-server-git', '--repository', '~/notes'] },
    wrapped: { ...npx('mcp-remote', keyedUrl, '--header', `X-API-Key:\${KEY}`), env: { KEY } },
    http: { type: 'http', url: openUrl },
    sse: { type: 'sse', url: openUrl.replace(/mcp$/, 'sse') },
    keyed: { type: 'http', url: `${keyedUrl}?own`, headers: { 'X-API-Key': TOKEN } },
  }
  writeFiles(sandbox.home, { 'servers.json': JSON.stringify({ mcpServers }), 'notes/a.txt': 'Old' })
  expect(addedIn(await runImport('servers.json'))).toEqual(Object.keys(mcpServers))
  expect(addedIn(await runImport('servers.json'))).toEqual([])

  const path = join(sandbox.home, 'notes/a.txt')
  await expectCall('files__write_file', { path, content: 'New' }).toEqual({
    result: expect.anything(),
  })
  expect(read('notes/a.txt')).toBe('New')
  const entities = [{ name: 'Ada', entityType: 'person', observations: [] }]
  await expectCall('memory__create_entities', { entities }).toEqual({ result: expect.anything() })
  expect(read('memory/graph.jsonl')).toContain('Ada')
  const thought = { thought: 'One', thoughtNumber: 1, totalThoughts: 1, nextThoughtNeeded: false }
  await expectCall('thinking__sequentialthinking', thought).toMatchObject({
    result: { thoughtNumber: 1 },
  })
  for (const name of ['everything', 'wrapped', 'http', 'keyed', 'sse']) await expectEcho(name)
}, 600_000)

const SECRET = `SERVICE_TOKEN=${KEY}`
const COMMAND = ['mcp-server-everything', 'stdio']
const remote = (scope) => [
  '-s',
  scope,
  '-t',
  'http',
  'remote',
  keyedUrl,
  '--header',
  `X-API-Key: ${TOKEN}`,
]

/** The arguments of each client's `mcp add`, for a remote server and a local one. */
const ADDITIONS = {
  claude: (scope) => [remote(scope), ['-s', scope, 'local', '-e', SECRET, '--', ...COMMAND]],
  gemini: (scope) => [remote(scope), ['-s', scope, '-e', SECRET, 'local', ...COMMAND]],
  codex: () => [
    ['remote', '--url', openUrl, '--bearer-token-env-var', 'TOKEN'],
    ['local', '--env', SECRET, '--', ...COMMAND],
  ],
}

test.each([
  ['claude', 'user', '.claude.json'],
  ['claude', 'local', '.claude.json'],
  ['claude', 'project', '.mcp.json'],
  ['gemini', 'user', '.gemini/settings.json'],
  ['codex', 'user', '.codex/config.toml'],
])(
  'what `%s mcp add` wrote in its %s scope imports, and the client then lists workbench',
  async (client, scope, file) => {
    const options = { env: { GEMINI_CLI_TRUST_WORKSPACE: 'true' } }
    for (const args of ADDITIONS[client](scope)) {
      await sandbox.run(client, ['mcp', 'add', ...args], options)
    }
    const before = read(file)
    expect(addedIn(await runImport('--yes', '--switch'))).toEqual(['remote', 'local'])
    for (const name of ['remote', 'local']) await expectEcho(name)
    expect(read(`${file}.before-workbench`)).toBe(before)
    expect([before, read(file)].map((text) => text.includes(KEY))).toEqual([true, false])

    const list = sandbox.start(client, ['mcp', 'list'], options)
    list.endInput()
    await list.done()
    expect(list.output()).toMatch(new RegExp(`workbench.*${workbench.url}/mcp`))
    expect(list.output()).not.toMatch(/^\W*(remote|local)\b/m)
  },
)

test("Claude Desktop's new entry starts a bridge that reaches the imported server", async () => {
  const file = '.config/Claude/claude_desktop_config.json'
  const mcpServers = { wrapped: { command: 'npx', args: ['mcp-remote', openUrl] } }
  writeFiles(sandbox.home, { [file]: JSON.stringify({ mcpServers }) })
  await runImport('--yes', '--switch')
  const executions = JSON.stringify([{ tool: 'wrapped__echo', args: { message: 'hello' } }])
  const call = [
    '--method',
    'tools/call',
    '--tool-name',
    'execute_tools',
    '--tool-arg',
    `executions=${executions}`,
  ]
  const server = ['--cli', '--config', file, '--server', 'workbench']
  expect(await sandbox.run('mcp-inspector', [...server, ...call])).toContain(ECHO.result)
})

test('on a terminal it asks, and adds only after a yes', async () => {
  writeFiles(sandbox.home, {
    '.cursor/mcp.json': JSON.stringify({ mcpServers: { wiki: { url: openUrl } } }),
  })
  async function answer(text) {
    const line = `'${process.execPath}' '${BIN}' server import`
    const command = sandbox.start('script', ['-qec', line, '/dev/null'], { env: environment() })
    onTestFinished(command.stop)
    await command.until(() => command.output().includes('Go ahead?'))
    command.type(text)
    return command.done()
  }
  for (const no of ['\r', '\x04']) expect(await answer(no)).toContain('Nothing was changed.')
  expect(await answer('y\r')).toContain('Added wiki.')
})
