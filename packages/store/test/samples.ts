export const KEY = Buffer.alloc(32, 1)
export const OTHER_KEY = Buffer.alloc(32, 2)
export const START = 1_800_000_000_000

/** Distinct strings that a database or its driver would refuse, cut short or run together. */
export const ODD_TEXTS = [
  'a',
  'a\0',
  'a\0b',
  'a\ud800',
  'a\udc00',
  'a\ufffd',
  'a\ufdd00000',
  'a😀',
  "a' or '1'='1",
  'a%',
  'A',
]

export const user = (id, extra = {}) => ({
  id,
  email: `${id}@example.com`,
  admin: false,
  suspended: false,
  createdAt: START,
  ...extra,
})

export const apiKey = (id, extra = {}) => ({
  id,
  userId: 'ann',
  name: 'laptop',
  hash: `hash-${id}`,
  hint: 'wb_abc',
  policy: {},
  createdAt: START,
  ...extra,
})

export const grant = (id, extra = {}) => ({
  id,
  userId: 'ann',
  clientId: 'client_1',
  name: 'Editor',
  redirectHost: 'localhost',
  audience: '/mcp',
  policy: {},
  createdAt: START,
  expiresAt: START + 1000,
  ...extra,
})

export const ref = (account, extra = {}) => ({
  ownerId: 'ann',
  integration: 'desk',
  account,
  ...extra,
})

export const signIn = (extra = {}) => ({
  kind: 'apikey',
  secret: { token: 'hunter2-secret' },
  config: { region: 'eu' },
  connectedAt: START,
  ...extra,
})

export const ANN = { user: 'ann' }

export const definition = (id, extra = {}) => ({
  id,
  name: id,
  kind: 'mcp',
  owner: 'everyone',
  revision: 'r1',
  spec: { url: 'https://mcp.example/mcp', headers: { 'x-api-key': 'hunter2' } },
  ...extra,
})

export const jot = (name, extra = {}) => ({
  name,
  userId: 'ann',
  access: 'private',
  accessId: 'a1',
  revision: 'r1',
  fileCount: 1,
  size: 1,
  updatedAt: START,
  ...extra,
})

export const jotFiles = (files) => ({
  put: Object.entries(files).map(([path, content]) => ({ path, content: Buffer.from(content) })),
  remove: [],
})

export const race = (count, run) => Promise.all(Array.from({ length: count }, (_, i) => run(i)))
