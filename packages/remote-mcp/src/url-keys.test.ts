import { expect, test } from 'vitest'
import { keysInUrl } from './url-keys.ts'

const KEY = 'k8Jq2mZx7Lw0Tn4Rb9Vc'
const UUID = '3f2a9c1e-77b0-4c1d-9e55-0a1b2c3d4e5f'

test.each([
  [`/mcp?exaApiKey=${KEY}&tools=web_search`, [KEY]],
  ['/mcp?token=sunshine', ['sunshine']],
  ['/mcp?key=ab%2Fcd%2Bef12', ['ab%2Fcd%2Bef12', 'ab/cd+ef12', 'ab/cd ef12']],
  [`/mcp?${KEY}`, [KEY]],
  [`/fc-${KEY}/v2/mcp`, [`fc-${KEY}`]],
  [`/api/mcp/s/${KEY}==/mcp`, [`${KEY}==`]],
  ['/s/sunshine/mcp', ['sunshine']],
  [`/${UUID}/gmail`, [UUID]],
  [`/mcp;token=${KEY}`, [KEY]],
])('%s holds a key', (rest, keys) => {
  expect(keysInUrl(`https://mcp.example${rest}`)).toEqual(keys)
})

test.each([
  '/',
  '/api/v2/streamable-http/mcp',
  '/mcp/x/projects/readonly',
  '/context7/oauth2/secrets-manager/2025-06-18',
  '/someone/awesome-mcp-servers-list',
  `/tenants/${UUID}/mcp`,
  '/mcp?project_ref=abcdefghijklmnopqrst&read_only=true&features=database,docs',
])('%s holds none', (rest) => {
  expect(keysInUrl(`https://mcp.example${rest}`)).toEqual([])
})
