import { readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ANN, createWorld } from '../../remote-mcp/test/world.ts'
import { importServers } from './import.ts'

const sample = (name) => readFileSync(new URL(`../test/samples/${name}`, import.meta.url), 'utf8')

async function importText(text, world) {
  const { remote } = world ?? (await createWorld())
  const { added, skipped } = await importServers(remote.servers, ANN, { text, shared: false })
  const stored = (await remote.servers.list(ANN.id)).map(
    ({ name, spec: { url, headers, app } }) => [name, { url, ...headers, ...app }],
  )
  return {
    added: added.map(({ name }) => name),
    stored: Object.fromEntries(stored),
    skipped: Object.fromEntries(skipped.map(({ label, reason }) => [label, reason])),
  }
}

test("reads Claude Code's file, with each project's servers, and a second run adds nothing", async () => {
  const world = await createWorld()
  const { stored, skipped } = await importText(sample('claude.json'), world)
  expect(stored).toEqual({
    'github-mcp': { url: 'https://code.example/mcp/', authorization: 'Bearer abc:def' },
    wiki: { url: 'https://wiki.example/mcp' },
    chat: { url: 'https://chat.example/mcp', clientId: 'c1' },
    'chat-mcp': { url: 'https://chat.example/other' },
  })
  expect(skipped).toEqual({
    files: 'It starts a local command.',
    old: expect.stringContaining('old SSE transport'),
    wiki: 'It is already here, as wiki.',
    keyed: expect.stringMatching(/variable \$\{KEY\},/),
  })
  expect(await importText(sample('claude.json'), world)).toMatchObject({ added: [], stored })
})

test("reads Cursor's file", async () => {
  const { stored, skipped } = await importText(sample('cursor.json'))
  expect(stored).toEqual({
    'cafe-menu': { url: 'https://menu.example/mcp', 'x-team': '7' },
    design: { url: 'https://design.example/mcp', clientId: 'c2', clientSecret: 's2' },
  })
  expect(skipped).toEqual({
    tasks: expect.stringContaining('old SSE transport'),
    workbench: 'The URL points at workbench itself.',
  })
})

test("reads Gemini CLI's file", async () => {
  const { stored, skipped } = await importText(sample('gemini.json'))
  expect(stored).toEqual({ wiki: { url: 'https://wiki.example/mcp', 'x-key': 'pa$$w0rd$X9' } })
  expect(skipped).toEqual({
    Beta: 'It is disabled by mcp.excluded.',
    other: 'It is disabled by mcp.allowed.',
    some: expect.stringContaining('turns some of its tools off'),
    keyed: expect.stringContaining('authorization header holds the variable $TOKEN,'),
  })
})

test("reads OpenCode's file", async () => {
  const { stored, skipped } = await importText(sample('opencode.json'))
  expect(stored).toEqual({ wiki: { url: 'https://wiki.example/mcp' } })
  expect(skipped).toEqual({
    off: 'It is disabled.',
    files: 'It starts a local command.',
    keyed: expect.stringContaining('{env:KEY}'),
  })
})

const ON_AND_OFF = {
  on: { url: 'https://on.example/mcp' },
  off: { url: 'https://off.example/mcp' },
}
test.each([
  [{ disabledMcpServers: ['off'] }, 'disabledMcpServers'],
  [{ disabledMcpjsonServers: ['off'] }, 'disabledMcpjsonServers'],
  [{ projects: { '/a': { disabledMcpServers: ['off'] } } }, 'disabledMcpServers in the project /a'],
  [{ deniedMcpServers: [{ serverName: 'off' }] }, 'deniedMcpServers'],
  [{ deniedMcpServers: [{ serverUrl: 'https://*ff.example/*' }] }, 'deniedMcpServers'],
  [{ allowedMcpServers: [{ serverName: 'on' }] }, 'allowedMcpServers'],
  [{ allowedMcpServers: [{ serverName: 'off' }, { serverUrl: '*//on.*' }] }, 'allowedMcpServers'],
  [{ permissions: { deny: ['mcp__off', 'mcp__on__drop'] } }, 'permissions.deny'],
  [{ mcp: { excluded: [' OFF'], allowed: [] } }, 'mcp.excluded'],
  [{ excludeMCPServers: ['off'] }, 'excludeMCPServers'],
  [{ allowMCPServers: ['on'] }, 'allowMCPServers'],
])('leaves out what %j turns off', async (settings, setting) => {
  const { added, skipped } = await importText(
    JSON.stringify({ mcpServers: ON_AND_OFF, ...settings }),
  )
  expect([added, skipped]).toEqual([['on'], { off: `It is disabled by ${setting}.` }])
})

test.each([{ admin: { mcp: { enabled: false } } }, { 'chat.mcp.access': 'none' }])(
  'adds nothing under %j',
  async (settings) => {
    const { added } = await importText(JSON.stringify({ mcpServers: ON_AND_OFF, ...settings }))
    expect(added).toEqual([])
  },
)

test("a project's list does not reach another project's server of that name", async () => {
  const project = (url, rest) => ({ mcpServers: { db: { url } }, ...rest })
  const projects = {
    '/a': project('https://a.example/', { disabledMcpServers: ['db'] }),
    '/b': project('https://b.example/'),
  }
  const { stored } = await importText(JSON.stringify({ projects }))
  expect(stored).toEqual({ db: { url: 'https://b.example/' } })
})

test.each([
  ['as it is', (text) => text],
  ['with a byte-order mark and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`],
  ['with trailing commas', (text) => text.replace(/(["}])(\s+})/g, '$1,$2')],
  ['inside settings.json', (text) => `{ "editor.tabSize": 2, /* servers */ "mcp": ${text} }`],
])("reads VS Code's file %s", async (_, vary) => {
  expect(await importText(vary(sample('vscode.jsonc')))).toEqual({
    added: ['docs'],
    stored: { docs: { url: 'https://docs.example/mcp?team=a//b' } },
    skipped: { asked: expect.stringContaining('input:token') },
  })
})

test.each([
  [null, 'It is not an object.'],
  [{}, 'It has no "url".'],
  [{ url: 7 }, 'Its "url" cannot be read.'],
  [{ type: 'ws', url: 'wss://a.example' }, 'The URL must be given in full, from https://.'],
  [{ url: 'https://a.example', disabled: true }, 'It is disabled.'],
  [{ url: 'https://a.example', enabled: false }, 'It is disabled.'],
  [{ serverUrl: 'https://a.example', isActive: false }, 'It is disabled.'],
  [{ url: 'https://a.example', headersHelper: 'x' }, 'It gets its headers from a local command.'],
  [{ url: 'https://a.example', headers: { 'X-Key': '' } }, 'The x-key header has no value.'],
])('skips the entry %j alone', async (odd, reason) => {
  const text = JSON.stringify({ servers: { odd, good: { url: 'https://good.example' } } })
  expect(await importText(text)).toMatchObject({ added: ['good'], skipped: { odd: reason } })
})

const GOOD = '{"servers": {\r\n"a": {"url": "https://a.example"}'
test.each([
  [`${GOOD}\r\n"b": {}}}`, 'Line 3, column 1: the JSON is broken (comma expected)'],
  [`${GOOD}}`, 'Line 2, column 35: the JSON is broken (close brace expected)'],
  [
    `${GOOD},\n“b”: {}}}`,
    'Line 3, column 1: the JSON is broken ("“", U+201C, does not belong here)',
  ],
  [`${GOOD}}, "deep": ${'['.repeat(100_000)}`, 'over 64 levels deep'],
  [Buffer.from(`${GOOD}}}`, 'utf16le').toString(), 'Save the file as UTF-8'],
  [' \n', 'The file is empty.'],
  ['[1]', 'It lists no server'],
])('refuses the whole of broken file %#', async (text, message) => {
  const world = await createWorld()
  await expect(importText(text, world)).rejects.toThrow(message)
  expect(await world.store.list({ user: ANN.id })).toEqual([])
})
