import { expect, test, vi } from 'vitest'
import { loadBridgeSettings } from './bridge-settings.ts'

function load(url, env = {}) {
  const all = { WORKBENCH_API_KEY: ' wbk_a-1\r\n', PORT: '', SERVER_PUBLIC_URL: '', ...env }
  for (const [name, value] of Object.entries(all)) vi.stubEnv(name, value)
  return loadBridgeSettings(url)
}

test.each([
  [undefined, {}, 'http://localhost:4747/mcp'],
  ['/mcp?expose=a,b', { PORT: '5000' }, 'http://localhost:5000/mcp?expose=a,b'],
  ['/mcp/far/', { SERVER_PUBLIC_URL: 'https://wb.example/' }, 'https://wb.example/mcp/far'],
  ['https://wb.example', { PORT: 'not ours' }, 'https://wb.example/mcp'],
])('--url %s with %j is %s', (given, env, href) => {
  const { url, key } = load(given, env)
  expect([url.href, key]).toEqual([href, 'wbk_a-1'])
})

test.each(['localhost:4747/mcp', 'mcp', 'https://ann:secret@wb.example'])(
  '--url %s is refused',
  (url) => {
    expect(() => load(url)).toThrow('--url: Expected an address')
  },
)

test.each(['“wbk_a”', 'Bearer wbk_a'])('the key %s is refused', (WORKBENCH_API_KEY) => {
  expect(() => load(undefined, { WORKBENCH_API_KEY })).toThrow('Expected the key alone')
})
