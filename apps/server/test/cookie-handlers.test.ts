import { connectAgent } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'

const toolsFor = (url) => `import { sessionEnded } from '@workbench/plugin-sdk'
import { z } from 'zod'

const tool = (name, effect) => ({
  name,
  effect,
  description: 'Call the desk.',
  integration: 'desk',
  inputSchema: z.object({ safeToRepeat: z.boolean().optional() }),
  async handler(ctx, end) {
    const reply = await (await ctx.http('${url}/rpc', { method: 'POST' })).json()
    return reply.user ? reply : sessionEnded(end)
  },
})
export const read = tool('desk_read', 'read')
export const write = tool('desk_write', 'write')
`

// The site answers 200 to everyone. It turns away the next `refusals` requests that have the
// session, so a reconnect works by finding that the same cookies are accepted again.
let refusals, site, workbench, agent
const calls = () => site.requests.filter(({ url }) => url === '/rpc').length

beforeAll(async () => {
  site = await startService(({ headers }) => ({
    user: headers.cookie && !(refusals-- > 0) ? 'ann' : null,
  }))
  const probe = { path: '/me', alive: [200], identity: '"user":"(\\w+)"' }
  const session = { probe, dead: {} }
  const auth = { type: 'cookie', loginUrl: site.url, targetDomain: '127.0.0.1', session }
  const plugins = {
    'desk/manifest.ts': `export default ${JSON.stringify({ name: 'desk', version: '1', auth })}`,
    'desk/tools/index.ts': toolsFor(site.url),
  }
  workbench = await startWorkbench({ plugins })
  const key = await workbench.createKey()
  await workbench.request('POST', '/api/integrations/desk/session/import', { key, body: 'sid=1' })
  agent = await connectAgent(`${workbench.url}/mcp`, key)
})
beforeEach(() => {
  site.requests.length = 0
})
afterAll(async () => {
  await agent.close()
  await Promise.all([workbench.close(), site.close()])
})

const RAN = { result: { user: 'ann' } }
const failed = (words) => ({ error: 'UPSTREAM_ERROR', message: expect.stringContaining(words) })

test.each([
  ['a read is run again', 'desk_read', {}, 2, RAN, 2],
  ['a write is not', 'desk_write', {}, 2, failed('not sent again'), 1],
  ['a write that is safe to repeat is', 'desk_write', { safeToRepeat: true }, 2, RAN, 2],
  ['nothing is if the probe passes', 'desk_read', {}, 1, failed('session is alive'), 1],
])('when a handler says that the session has ended, %s', async (_, tool, args, n, reply, runs) => {
  refusals = n
  expect(await agent.run(tool, args)).toMatchObject(reply)
  expect(calls()).toBe(runs)
  expect(await agent.run('desk_read')).toMatchObject(RAN)
})

test('a session that stays ended gives the agent a connect link', async () => {
  refusals = Infinity
  const reply = await agent.run('desk_read')
  expect(reply).toMatchObject({ error: 'NOT_CONNECTED', url: expect.any(String) })
  expect(calls()).toBe(1)
})
