import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { scratchMachine } from '../../test/machine.ts'
import { namedSource } from '../find.ts'
import { requireEntries } from '../read/entries.ts'
import { switchFiles } from './switch.ts'

const url = 'http://localhost:4747/mcp'
const OLD = '{"url":"https://old.example"}'
const read = (path) => readFileSync(path, 'utf8')

/** Reads a file, and gives a way to switch the entries in it whose names begin with "old". */
function open(machine, name) {
  const path = join(machine.home, name)
  const moved = requireEntries(namedSource(path, machine)).filter((it) =>
    it.label.startsWith('old'),
  )
  const options = {
    url,
    origins: new Set(['http://localhost:4747']),
    bridge: ['/bin/workbench', 'stdio'],
    backups: join(machine.home, 'backups'),
    createKey: async () => ({ secret: 'new-key' }),
  }
  return async () => ({ ...(await switchFiles(moved, options))[0], text: read(path) })
}
const switched = (name, text, more) => open(scratchMachine({ [name]: text, ...more }), name)()

const savings = [
  (text) => text,
  (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`,
  (text) => text.replaceAll('  ', '\t'),
]

test.each(savings)('keeps the rest of a JSON file, saved in way %#', async (save) => {
  const before = `// Mine.
{
  "id": 12345678901234567890,
  "servers": { // Tools.
    // About old.
    "old": {
      "command": "npx"
    },
    "kept":   { "command": "docker" }, // About kept.
    "old2": ${OLD}
  },
}
`
  const after = `// Mine.
{
  "id": 12345678901234567890,
  "servers": { // Tools.
    "workbench": {
      "type": "http",
      "url": "${url}"
    },
    // About old.
    "kept":   { "command": "docker" } // About kept.
  },
}
`
  const { text, backup, removed, kept } = await switched('shop/.vscode/mcp.json', save(before))
  expect([text, read(backup), removed, kept]).toEqual([
    save(after),
    save(before),
    ['old', 'old2'],
    ['kept'],
  ])
})

test.each(savings)('keeps the rest of a TOML file, saved in way %#', async (save) => {
  const rest = `# About kept.
[mcp_servers.kept]
command = "docker" # Why not.
args = ["""
[mcp_servers.old]
"""]
`
  const before = `model = "o3"
mcp_servers.old3.url = "https://old.example"
[mcp_servers.old]
command = "npx"
args = [
  # A package.
  "a",
]

${rest}
[ mcp_servers."old".env ]
A = "b"
`
  const after = `model = "o3"\n${rest}\n[mcp_servers.workbench]\nurl = "${url}"\n`
  expect((await switched('.codex/config.toml', save(before))).text).toBe(save(after))
})

test.each([
  ['.cursor/mcp.json', 'mcpServers', { url }],
  ['.gemini/settings.json', 'mcpServers', { type: 'http', url }],
  ['.codeium/windsurf/mcp_config.json', 'mcpServers', { serverUrl: url }],
  ['.config/zed/settings.json', 'context_servers', { url }],
  ['.config/opencode/opencode.json', 'mcp', { type: 'remote', url }],
  ['copy.json', 'servers', { type: 'http', url }],
  [
    '.config/Claude/claude_desktop_config.json',
    'mcpServers',
    {
      command: '/bin/workbench',
      args: ['stdio', '--url', url],
      env: { WORKBENCH_API_KEY: 'new-key' },
    },
  ],
])('%s gets its own sort of entry', async (name, group, workbench) => {
  const { text } = await switched(name, `{"${group}":{"old":{},"old":${OLD}}}`)
  expect(JSON.parse(text)).toEqual({ [group]: { workbench } })
})

test('Claude Code gets one entry for all projects, and what it saved meanwhile stays', async () => {
  const project = (...names) => ({
    mcpServers: Object.fromEntries(names.map((it) => [it, JSON.parse(OLD)])),
  })
  const file = (data) => JSON.stringify(data, null, 2)
  const machine = scratchMachine({
    '.claude.json': file({ projects: { '/a': project('old'), '/b': project('old') } }),
  })
  const run = open(machine, '.claude.json')
  const edited = { mcpServers: { old: { url: 'https://edited.example' } } }
  writeFileSync(
    join(machine.home, '.claude.json'),
    file({ starts: 2, projects: { '/a': project('old', 'new'), '/b': edited } }),
  )
  expect((await run()).text).toBe(
    file({
      mcpServers: { workbench: { type: 'http', url } },
      starts: 2,
      projects: { '/a': project('new'), '/b': edited },
    }),
  )
})

test('keeps a link and a mode, and never overwrites a backup', async () => {
  const texts = ['old', 'old2'].map((name) => `{"mcpServers":{"${name}":${OLD}}}`)
  const machine = scratchMachine({ 'dotfiles/mcp.json': texts[0] })
  const [real, link] = [join(machine.home, 'dotfiles/mcp.json'), join(machine.cwd, '.mcp.json')]
  symlinkSync(real, link)
  chmodSync(real, 0o640)
  const first = await open(machine, 'shop/.mcp.json')()
  writeFileSync(real, texts[1])
  const second = await open(machine, 'shop/.mcp.json')()

  expect([read(first.backup), read(second.backup)]).toEqual(texts)
  expect([lstatSync(link).isSymbolicLink(), read(real)]).toEqual([
    true,
    expect.stringContaining(url),
  ])
  expect([real, first.backup].map((it) => statSync(it).mode & 0o777)).toEqual([0o640, 0o600])
})

test('puts neither a key nor a backup in a repository', async () => {
  const name = 'shop/claude_desktop_config.json'
  const before = `{"mcpServers":{"old":${OLD}}}`
  const outside = await switched(name, before)
  expect([outside.text.includes('new-key'), dirname(outside.backup)]).toEqual([
    true,
    dirname(outside.path),
  ])

  const { text, path, backup } = await switched(name, before, { 'shop/.git/HEAD': '' })
  expect(JSON.parse(text).mcpServers).toEqual({
    workbench: { command: 'npx', args: ['-y', 'mcp-remote', url] },
  })
  expect(readdirSync(dirname(path))).toEqual(['.git', 'claude_desktop_config.json'])
  expect(read(backup)).toBe(before)
})

test('adds no second entry for workbench', async () => {
  const own = `"mine":{"command":"npx","args":["mcp-remote","${url}"]}`
  const { text } = await switched('.cursor/mcp.json', `{"mcpServers":{${own},"old":${OLD}}}`)
  expect(text).toBe(`{"mcpServers":{${own}}}`)
})

test.each([
  [`{"mcpServers":{"old":${OLD},"workbench":${OLD}}}`, 'points elsewhere'],
  [`{"mcpServers":{"old":${OLD},"workbench":{"url":"${url}","disabled":true}}}`, 'turned off'],
  [`{"mcpServers":{"old":${OLD}},"mcp":{"allowed":["old"]}}`, 'turned off in it by mcp.allowed'],
  [`"old":${OLD}`, 'a fragment'],
  [
    'mcp_servers = { old = { url = "https://old.example" }, kept = { command = "a" } }',
    'cannot be edited',
  ],
])('leaves %s as it was', async (before, reason) => {
  expect(await switched('copy', before)).toMatchObject({
    text: before,
    failure: expect.stringContaining(reason),
  })
})
