import { execFileSync } from 'node:child_process'
import { parse as parseToml } from 'smol-toml'
import { expect, test } from 'vitest'
import { agentConfig, gatewayEntries } from './agent-config.ts'

const GATEWAY = 'https://workbench.example/mcp'
const name = 'team.notes'
const url = "http://[::1]:8080/mcp?a=1&b='2'"
const value = 'it\'s "$HOME" `pwd` \\ é'
const headers = { 'X-Team': value }
const entries = (keyHeaders) => [
  ...gatewayEntries('https://workbench.example')(keyHeaders),
  { name, url, headers },
]

test('a shell passes each value to Claude Code as one unchanged word', () => {
  const { text, textWithKey } = agentConfig('claude-code', entries)
  const run = (script) =>
    execFileSync('sh', ['-c', `claude() { printf '%s\\n' "$@"; }\n${script}`], { encoding: 'utf8' })
      .trimEnd()
      .split('\n')
  const add = ['mcp', 'add', '--transport', 'http', '--scope', 'user']
  const second = [...add, name, url, '--header', `X-Team: ${value}`]
  const key = ['--header', 'Authorization: Bearer YOUR_API_KEY']
  expect(run(text)).toEqual([...add, 'workbench', GATEWAY, ...second])
  expect(run(textWithKey)).toEqual([...add, 'workbench', GATEWAY, ...key, ...second])
})

test.each([
  ['codex', parseToml, 'mcp_servers', (url, http_headers) => ({ url, http_headers })],
  ['cursor', JSON.parse, 'mcpServers', (url, headers) => ({ url, headers })],
  ['vscode', JSON.parse, 'servers', (url, headers) => ({ type: 'http', url, headers })],
  ['gemini', JSON.parse, 'mcpServers', (url, headers) => ({ type: 'http', url, headers })],
])("the text for %s parses to that client's fields", (id, parse, root, server) => {
  const { text, textWithKey } = agentConfig(id, entries)
  const expected = (keyHeaders) => ({
    [root]: { workbench: server(GATEWAY, keyHeaders), [name]: server(url, headers) },
  })
  expect(parse(text)).toEqual(expected())
  expect(parse(textWithKey)).toEqual(expected({ Authorization: 'Bearer YOUR_API_KEY' }))
})

test('a direct entry for an SSE server names that transport, where the client has it', () => {
  const old = gatewayEntries('https://workbench.example', [
    { name: 'old', ownUrl: url, isSse: true },
  ])
  expect(agentConfig('claude-code', old).text).toContain('--transport sse --scope user old')
  expect(JSON.parse(agentConfig('gemini', old).text).mcpServers.old).toEqual({ type: 'sse', url })
  expect(Object.keys(parseToml(agentConfig('codex', old).text).mcp_servers)).toEqual(['workbench'])
})
