import { join } from 'node:path'
import { writeFiles } from '@workbench/fixtures/workbench'
import { expect, test } from 'vitest'
import { scratchMachine } from '../test/machine.ts'
import { findEntries, namedSource } from './find.ts'
import { requireEntries } from './read/entries.ts'
import { readEntry } from './read/entry.ts'

const JSON_FILE = '{ "mcpServers": { "wiki": { "url": "https://wiki.example" } } }'
const TOML_FILE = '[mcp_servers.wiki]\nurl = "https://wiki.example"\n'
const filesAt = (...paths) =>
  Object.fromEntries(paths.map((it) => [it, it.endsWith('.toml') ? TOML_FILE : JSON_FILE]))

const MAC = 'Library/Application Support'
test.each([
  ['Claude Code', '.claude.json'],
  ['Claude Code', 'own/.claude.json', 'CLAUDE_CONFIG_DIR'],
  ['Claude Code', 'shop/.mcp.json'],
  ['Claude Desktop', '.config/Claude/claude_desktop_config.json'],
  ['Claude Desktop', `${MAC}/Claude/claude_desktop_config.json`, '', 'darwin'],
  ['Claude Desktop', 'own/Claude/claude_desktop_config.json', 'APPDATA', 'win32'],
  ['Codex', '.codex/config.toml'],
  ['Codex', 'own/config.toml', 'CODEX_HOME'],
  ['Codex', 'shop/.codex/config.toml'],
  ['Cursor', '.cursor/mcp.json'],
  ['Cursor', 'shop/.cursor/mcp.json'],
  ['VS Code', 'own/Code/User/mcp.json', 'XDG_CONFIG_HOME'],
  ['VS Code', `${MAC}/Code/User/settings.json`, '', 'darwin'],
  ['VS Code', 'AppData/Roaming/Code - Insiders/User/mcp.json', '', 'win32'],
  ['VS Code', 'shop/.vscode/mcp.json'],
  ['Gemini CLI', 'own/.gemini/settings.json', 'GEMINI_CLI_HOME'],
  ['Gemini CLI', 'shop/.gemini/settings.json'],
  ['Windsurf', '.codeium/windsurf/mcp_config.json'],
  ['Zed', '.config/zed/settings.json', '', 'darwin'],
  ['Zed', 'AppData/Roaming/Zed/settings.json', '', 'win32'],
  ['Zed', 'shop/.zed/settings.json'],
  ['opencode', '.config/opencode/opencode.jsonc'],
  ['opencode', 'shop/.opencode/opencode.json'],
])("finds %s's %s, and knows it when it is named", (label, path, variable, platform = 'linux') => {
  const machine = scratchMachine(filesAt(path), { platform })
  if (variable) machine.env[variable] = join(machine.home, 'own')
  const project = path.startsWith('shop/') ? machine.cwd : undefined
  const source = { client: { label }, project, path: join(machine.home, path) }
  expect(findEntries(machine)).toMatchObject({
    entries: [{ label: 'wiki', source }],
    unreadable: [],
  })
  expect(namedSource(`../${path}`, machine)).toMatchObject(source)
})

test('reads a file once from the home directory, and goes on past a broken one', () => {
  const machine = scratchMachine({
    ...filesAt('.cursor/mcp.json'),
    '.claude.json': '{,',
    '.gemini/settings.json': '',
  })
  expect(findEntries({ ...machine, cwd: machine.home })).toMatchObject({
    entries: [{ project: undefined }],
    unreadable: [
      { path: join(machine.home, '.claude.json'), reason: expect.stringContaining('Line 1') },
    ],
  })
})

test.each([
  ['shop/.mcp.json', 'shop/.claude/settings.local.json', '{ "disabledMcpjsonServers": ["wiki"] }'],
  [
    'shop/.mcp.json',
    '.claude.json',
    '{ "projects": { "PROJECT": { "disabledMcpServers": ["wiki"] } } }',
  ],
  ['.claude.json', '.claude/settings.json', '{ "permissions": { "deny": ["mcp__wiki__edit"] } }'],
  [
    '.gemini/settings.json',
    '.gemini/mcp-server-enablement.json',
    '{ "wiki": { "enabled": false } }',
  ],
  ['shop/.gemini/settings.json', '.gemini/settings.json', '{ "mcp": { "excluded": ["wiki"] } }'],
  ['shop/.vscode/mcp.json', '.config/Code/User/settings.json', '{ "chat.mcp.access": "none" }'],
  [
    'shop/.codex/config.toml',
    '.codex/config.toml',
    '[projects."PROJECT"]\ntrust_level = "untrusted"',
  ],
  [
    '.config/opencode/opencode.json',
    'shop/opencode.json',
    '{ "mcp": { "wiki": { "enabled": false } } }',
  ],
])('a server in %s is turned off by %s', (path, other, text) => {
  const machine = scratchMachine(filesAt(path))
  const read = () => readEntry(requireEntries(namedSource(`../${path}`, machine))[0])
  expect(read().url).toBe('https://wiki.example')
  writeFiles(machine.home, { [other]: text.replace('PROJECT', machine.cwd) })
  expect(read).toThrow(`in ${join(machine.home, other)}.`)
})
