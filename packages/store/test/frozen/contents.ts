// What the dumps beside this file hold. They stand for users' databases, so none is ever remade.

export const KEY = Buffer.from('frozen test key, for tests only.')
export const TIME = 1_800_000_000_000
const LATER = TIME + 60_000

export const user = {
  id: 'ann',
  email: 'ann@example.com',
  admin: true,
  suspended: false,
  createdAt: TIME,
}
export const apiKey = {
  id: 'key_1',
  userId: 'ann',
  name: "Ann's\0 laptop 😀",
  hash: 'hash-1',
  hint: 'wb_abc',
  policy: { readOnly: true },
  createdAt: TIME,
  expiresAt: LATER,
}
export const signIn = {
  kind: 'apikey',
  secret: { token: 'sécret' },
  config: { region: 'eu' },
  connectedAt: TIME,
}
export const result = { id: 'r1', userId: 'ann', text: 'A long result', expiresAt: LATER }

// From the second dump on.

export const grant = {
  id: 'grant_1',
  userId: 'ann',
  clientId: 'client_1',
  name: 'Editor',
  redirectHost: 'localhost',
  audience: '/mcp',
  policy: {},
  createdAt: TIME,
  expiresAt: LATER,
}
export const server = {
  id: 'server_1',
  userId: 'ann',
  name: 'notes',
  url: 'https://mcp.example/mcp',
  headers: { 'x-api-key': 'sécret' },
  revision: 'r1',
}
export const jot = {
  name: 'page',
  userId: 'ann',
  access: 'private',
  accessId: 'a1',
  revision: 'r1',
  fileCount: 1,
  size: 2,
  updatedAt: TIME,
}
export const call = {
  at: TIME,
  kind: 'call',
  userId: 'ann',
  email: 'ann@example.com',
  agentId: 'key_1',
  agentName: 'laptop',
  door: 'mcp',
  integration: 'desk',
  tool: 'desk_get',
  outcome: 'ok',
  durationMs: 12,
}
