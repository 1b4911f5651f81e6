import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { DESK_KEY, startDesk } from './desk.ts'

const MEMBER = 'member@example.com'
let desk, listed, workbench

const plugin = (name, base, allowedHosts) => ({
  [`${name}/manifest.ts`]: `export default {
    name: '${name}', version: '1.0.0',
    auth: {
      type: 'apikey', headerName: 'X-Desk-Key', allowedHosts: ${JSON.stringify(allowedHosts)},
      fields: [{ key: 'key', label: 'Key', secret: true }, { key: 'site', label: 'Site' }],
    },
  }`,
  [`${name}/tools/index.ts`]: `import { z } from 'zod'
    export const get = {
      name: '${name}_get', integration: '${name}', description: 'Read.', inputSchema: z.object({}),
      handler: async (ctx) => (await ctx.http(${base} + '/tickets/7')).json(),
    }`,
})

beforeAll(async () => {
  ;[desk, listed] = await Promise.all([startDesk(), startDesk()])
  workbench = await startWorkbench({
    env: { EGRESS_ALLOW_HOSTS: `127.0.0.1:${listed.port}` },
    plugins: {
      ...plugin('typed', 'ctx.getConfig().site'),
      ...plugin('declared', 'ctx.getConfig().site', ['127.0.0.1']),
      ...plugin('fixed', `'${desk.url}'`),
    },
  })
  await workbench.mustRun('user', 'add', MEMBER)
})
afterAll(() => Promise.all([workbench, desk, listed].map((it) => it?.close())))

async function call(email, name, site) {
  const key = await workbench.createKey(email)
  const values = { key: DESK_KEY, site }
  await workbench.request('POST', `/api/auth/apikey/${name}`, { key, body: { values } })
  const body = { tool: `${name}_get`, args: {} }
  return (await workbench.request('POST', `/rest/${name}`, { key, body })).body
}

test('a private host that a member typed gets no request', async () => {
  const before = desk.requests.length
  expect(await call(MEMBER, 'typed', desk.url)).toMatchObject({
    error: 'HOST_NOT_ALLOWED',
    message: expect.stringContaining('EGRESS_ALLOW_HOSTS'),
  })
  expect(desk.requests).toHaveLength(before)
})

test.each([
  ['an admin typed it', () => call(OWNER, 'typed', desk.url)],
  ['the settings list it', () => call(MEMBER, 'typed', listed.url)],
  ['the manifest declares it', () => call(MEMBER, 'declared', desk.url)],
  ['the plugin chose it', () => call(MEMBER, 'fixed', 'london')],
])('a private host is reached if %s', async (_, run) => {
  expect(await run()).toHaveProperty('result.number', 7)
})
