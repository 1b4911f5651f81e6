import { readFileSync } from 'node:fs'
import { createDefinitionEditor } from '@workbench/core'
import { expect, test } from 'vitest'
import { ADMIN, ANN, createWorld } from '../../remote-mcp/test/world.ts'
import { importEntries } from './import.ts'
import { requireEntries } from './read/entries.ts'

const LOCAL = 'It starts a local command, which only an admin may add.'
const sample = (name) => readFileSync(new URL(`../test/samples/${name}`, import.meta.url), 'utf8')

/** As the portal does it. apps/server/test/import.test.ts has the local servers. */
async function importText(text, { world, actor = ANN, ...options } = {}) {
  const { remote, store } = world ?? (await createWorld())
  const { definitions, connections } = remote
  const deps = {
    definitions,
    editor: createDefinitionEditor({ ...connections, definitions, store }),
  }
  const report = await importEntries(deps, actor, requireEntries({ text }), {
    shared: false,
    ...options,
  })
  const stored = (await remote.servers.list(actor.id)).map(
    ({ name, spec: { url, headers, app } }) => [name, { url, ...headers, ...app }],
  )
  return {
    added: report.added.map(({ name }) => name),
    stored: Object.fromEntries(stored),
    skipped: Object.fromEntries(report.skipped.map(({ label, reason }) => [label, reason])),
    ...(options.preview && { report }),
  }
}

test("reads Claude Code's file, with each project's servers, and a second run adds nothing", async () => {
  const world = await createWorld()
  const { stored, skipped } = await importText(sample('claude.json'), { world })
  expect(stored).toEqual({
    'github-mcp': { url: 'https://code.example/mcp/', authorization: 'Bearer abc:def' },
    wiki: { url: 'https://wiki.example/mcp' },
    chat: { url: 'https://chat.example/mcp', clientId: 'c1' },
    old: { url: 'https://old.example/events' },
    keyed: { url: 'https://keyed.example/fallback' },
    'chat-mcp': { url: 'https://chat.example/other' },
  })
  expect(skipped).toEqual({
    files: LOCAL,
    wiki: 'It is already here, as wiki.',
  })
  expect(await importText(sample('claude.json'), { world })).toMatchObject({ added: [], stored })
})

test("reads Cursor's file", async () => {
  const { stored, skipped } = await importText(sample('cursor.json'))
  expect(stored).toEqual({
    'cafe-menu': { url: 'https://menu.example/mcp', 'x-team': '7' },
    tasks: { url: 'https://tasks.example/sse' },
    design: { url: 'https://design.example/mcp', clientId: 'c2', clientSecret: 's2' },
  })
  expect(skipped).toEqual({
    workbench: 'The URL points at workbench itself.',
  })
})

test("reads Gemini CLI's file", async () => {
  const { stored, skipped } = await importText(sample('gemini.json'))
  expect(stored).toEqual({ wiki: { url: 'https://wiki.example/mcp', 'x-key': 'pa$$w0rd$X9' } })
  expect(skipped).toEqual({
    Beta: 'It is disabled, or some of its tools are, by mcp.excluded.',
    other: 'It is disabled, or some of its tools are, by mcp.allowed.',
    some: expect.stringContaining('turns some of its tools off'),
    keyed: 'It needs a value for TOKEN.',
  })
})

test("reads OpenCode's file", async () => {
  const { stored, skipped } = await importText(sample('opencode.json'))
  expect(stored).toEqual({ wiki: { url: 'https://wiki.example/mcp' } })
  expect(skipped).toEqual({
    off: 'It is disabled.',
    files: LOCAL,
    keyed: 'It needs a value for KEY.',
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
  [{ permissions: { deny: ['mcp__off', 'Bash'] } }, 'permissions.deny'],
  [{ permissions: { deny: ['mcp__off__drop'] } }, 'permissions.deny'],
  [{ tools: { 'off*': false, 'on*': true } }, 'tools'],
  [{ permission: { off_drop: 'deny' } }, 'permission'],
  [{ mcp: { excluded: [' OFF'], allowed: [] } }, 'mcp.excluded'],
  [{ excludeMCPServers: ['off'] }, 'excludeMCPServers'],
  [{ allowMCPServers: ['on'] }, 'allowMCPServers'],
])('leaves out what %j turns off', async (settings, setting) => {
  const { added, skipped } = await importText(
    JSON.stringify({ mcpServers: ON_AND_OFF, ...settings }),
  )
  expect([added, skipped]).toEqual([
    ['on'],
    { off: `It is disabled, or some of its tools are, by ${setting}.` },
  ])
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
    skipped: { asked: 'It needs a value for token.' },
  })
})

test.each([
  [null, 'It is not an object.'],
  [{}, expect.stringContaining('It has no "command" and no "url".')],
  [{ url: [] }, expect.stringContaining('Its "url" has the wrong type')],
  [{ url: 'https://a.example/caf\uFFFD' }, expect.stringContaining('Save the file as UTF-8')],
  [
    { command: 'npx mcp-remote https://a.example --ignore-tool x' },
    expect.stringContaining('tools off'),
  ],
  [
    { command: 'npx mcp-remote https://a.example --header-file x' },
    expect.stringContaining('--header-file'),
  ],
  [{ command: 'workbench', args: ['stdio'] }, 'It starts workbench itself.'],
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
  [
    '[mcp_servers.a]\nurl = "https://a.example/hunter2',
    /^Line 2, column \d+: the TOML is broken \([^/]*\)\. Nothing/,
  ],
  ['"a": {"url": "https://a.example"}\n"b": {}', 'Line 2, column 1'],
  ['model =\u00a0"o3"', 'Line 1, column 8: the TOML is broken ("\u00a0", U+00A0,'],
  ['[1]', 'It lists no server'],
])('refuses the whole of broken file %#', async (text, message) => {
  const world = await createWorld()
  await expect(importText(text, { world })).rejects.toThrow(message)
  expect(await world.store.list({ user: ANN.id })).toEqual([])
})

test("reads Codex's file, asks for its variables, and previews without adding", async () => {
  const preview = await importText(sample('codex.toml'), { preview: true, values: { KEY: 'k' } })
  expect(preview).toMatchObject({
    added: ['cafe'],
    skipped: { wiki: 'It needs a value for TOKEN.' },
  })
  expect(preview.stored).toEqual({})
  expect(preview.report.questions.map(({ name }) => name)).toEqual(['KEY', 'TOKEN'])

  const { stored, skipped } = await importText(sample('codex.toml'), {
    values: { KEY: 'k', TOKEN: ' t\n' },
  })
  expect(stored).toEqual({
    wiki: {
      url: 'https://wiki.example/mcp',
      authorization: 'Bearer t',
      'x-team': '7',
      'x-key': 'k',
    },
    cafe: { url: 'https://menu.example/sse' },
  })
  expect(skipped).toEqual({ off: 'It is disabled.', some: expect.stringContaining('tools off') })
})

const WIKI = '{ "url": "https://mcp.wiki.example/", "headers": { "X-Id": 12345678901234567890 } }'
test.each([
  WIKI,
  `"wiki": ${WIKI},`,
  `{ "wiki": ${WIKI} }`,
  `// Add this:\n"mcpServers": { "wiki": ${WIKI} }`,
  `\`\`\`json\n{ "mcpServers": { "wiki": ${WIKI} } }\n\`\`\`\n`,
  '```toml\n[mcp_servers.wiki]\nurl = "https://mcp.wiki.example/"\nhttp_headers.X-Id = 12345678901234567890\n```',
])('reads the fragment %s', async (text) => {
  expect((await importText(text)).stored).toEqual({
    wiki: { url: 'https://mcp.wiki.example/', 'x-id': '12345678901234567890' },
  })
})

const variable = (name) => `\${${name}}`
const ADDRESS = 'https://wiki.example/mcp'
test.each([
  { command: 'npx', args: ['-y', 'mcp-remote@latest', ADDRESS, '--header', 'X-Key: a:b'] },
  {
    command: 'npx',
    args: ['mcp-remote', '--transport', 'sse-only', ADDRESS, '3334', '--header=X-Key:a:b'],
  },
  {
    command: 'npx',
    args: ['mcp-remote', ADDRESS, '--header', `X-Key:${variable('K')}`],
    env: { K: 'a:b' },
  },
  {
    command: 'npx',
    args: ['mcp-remote', ADDRESS, '--header', `X-Key:${variable('K')}`],
    env: { K: variable('env:V') },
  },
  {
    command: 'cmd',
    args: ['/c', 'npx', '-p', 'mcp-remote@0.1', 'mcp-remote', ADDRESS, '--header', 'X-Key:a:b'],
  },
  {
    command: 'C:\\Program Files\\nodejs\\npx.cmd',
    args: ['mcp-remote', ADDRESS, '--header', 'X-Key:a:b'],
  },
  { command: `npx -y mcp-remote ${ADDRESS} --allow-http --header "X-Key: a:b"` },
  { command: 'bash', args: ['-c', `pnpm dlx mcp-remote ${ADDRESS} --header 'X-Key: a:b'`] },
  { command: { path: '/usr/local/bin/mcp-remote', args: [ADDRESS, '--header', 'X-Key: a:b'] } },
])('takes the server behind %j', async (wiki) => {
  const { stored } = await importText(JSON.stringify({ context_servers: { wiki } }), {
    values: { V: 'a:b' },
  })
  expect(stored).toEqual({ wiki: { url: ADDRESS, 'x-key': 'a:b' } })
})

test('a remote server that holds a key is not shared, and its preview does not show it', async () => {
  const KEY = 'Zx81kPq7Lm20vB'
  const servers = {
    open: { url: 'https://open.example/mcp?toolsets=all', headers: { 'X-Region': 'eu' } },
    header: { url: ADDRESS, headers: { Authorization: `Bearer ${KEY}` } },
    unsure: { url: ADDRESS, headers: { 'X-Magic': 'sesame' } },
    query: { url: `${ADDRESS}?k=${KEY}` },
    path: { url: `https://wiki.example/${KEY}/mcp` },
    filled: { url: `${ADDRESS}/${variable('WORD')}` },
    app: { url: `${ADDRESS}/2`, oauth: { clientId: 'c', clientSecret: KEY } },
  }
  const world = await createWorld()
  const options = { world, actor: ADMIN, shared: true, values: { WORD: 'sesame' } }
  const text = JSON.stringify({ servers })
  const { report } = await importText(text, { ...options, preview: true })
  expect(JSON.stringify(report.added)).not.toMatch(new RegExp(`${KEY}|sesame`))
  expect(report.added[1].note).toBe('It holds a key, so it is not shared.')

  expect((await importText(text, options)).added).toEqual(Object.keys(servers))
  expect((await world.store.list('everyone')).map(({ name }) => name)).toEqual(['open'])
  expect((await importText(text, options)).added).toEqual([])
})
