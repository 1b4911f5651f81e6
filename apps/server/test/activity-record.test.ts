import { connectAgent } from '@workbench/fixtures/agent'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { redeemLink, signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { openPlugin } from './desk.ts'

const METRICS_TOKEN = 'a-token-for-the-scraper'
const echo = (workbench, key) =>
  workbench.request('POST', '/rest/open', { key, body: { tool: 'open_echo', args: {} } })

describe('the record of calls', () => {
  let workbench
  let owner
  let ann
  let key
  const toolsIn = async (session, path) =>
    (await session.request('GET', path)).body.entries.map(({ tool }) => tool)

  beforeAll(async () => {
    const env = { METRICS_TOKEN, ACTIVITY_LOG: 'on' }
    workbench = await startWorkbench({ plugins: openPlugin, env })
    owner = await signIn(workbench)
    const { body } = await owner.request('POST', '/api/admin/users', { email: 'ann@example.com' })
    ann = { id: body.user.id, ...(await redeemLink(workbench, body.link)) }
    key = (await ann.request('POST', '/api/keys', { name: '=1+1' })).body
    const agent = await connectAgent(`${workbench.url}/mcp`, key.secret)
    await agent.run('open_echo', { text: 'a private argument' })
    await agent.run('open_repeat', { times: 'many' })
    await agent.close()
    await echo(workbench, key.secret)
  })
  afterAll(() => workbench.close())

  test('says who called what, by which door and how it ended, and keeps no argument', async () => {
    const { body, text } = await ann.request('GET', '/api/activity?kind=call')
    const by = { email: 'ann@example.com', agentId: key.key.id, agentName: '=1+1' }
    expect(body.entries).toMatchObject([
      { ...by, door: 'rest', integration: 'open', tool: 'open_echo', outcome: 'ok' },
      { ...by, door: 'mcp', tool: 'open_repeat', outcome: 'INVALID_ARGS' },
      { ...by, door: 'mcp', tool: 'open_echo', durationMs: expect.any(Number) },
    ])
    expect(workbench.output()).toMatch(/"tool":"open_repeat","outcome":"INVALID_ARGS".*"Activity"/)
    expect(text + workbench.output()).not.toContain('a private argument')
  })

  test('is filtered, paged and summed', async () => {
    expect(await toolsIn(ann, '/api/activity?outcome=error')).toEqual(['open_repeat'])
    expect(await toolsIn(ann, '/api/activity?to=1000')).toEqual([])
    const path = `/api/activity?agent=${key.key.id}&integration=open&limit=2`
    const { next } = (await ann.request('GET', path)).body
    expect((await ann.request('GET', `${path}&before=${next}`)).body).toEqual({
      entries: [expect.objectContaining({ door: 'mcp', tool: 'open_echo' })],
    })
    const { tallies } = (await ann.request('GET', '/api/activity/summary')).body
    const sum = (field) => tallies.reduce((total, tally) => total + tally[field], 0)
    expect([sum('calls'), sum('errors')]).toEqual([3, 1])
  })

  test.each(['limit=201', 'before=x', 'from=today', 'kind=other', 'tol=a', 'user=someone'])(
    'refuses ?%s by name',
    async (query) => {
      const { status, body } = await ann.request('GET', `/api/activity?${query}`)
      expect([status, body.message]).toEqual([400, expect.stringContaining(query.split('=')[0])])
    },
  )

  test.each(['', '/export', '/choices'])(
    '/api/activity%s is for its user and admins',
    async (end) => {
      const [own, all] = [`/api/activity${end}`, `/api/admin/activity${end}`]
      expect((await ann.request('GET', own)).text).toContain('open_repeat')
      expect((await owner.request('GET', own)).text).not.toContain('open_repeat')
      expect((await owner.request('GET', all)).text).toContain('open_repeat')
      expect((await ann.request('GET', all)).status).toBe(403)
      expect((await workbench.request('GET', own, { key: key.secret })).status).toBe(403)
    },
  )

  test('an admin narrows it to one person', async () => {
    expect(await toolsIn(owner, `/api/admin/activity?kind=call&user=${ann.id}`)).toHaveLength(3)
    expect(await toolsIn(owner, '/api/admin/activity?user=nobody')).toEqual([])
  })

  test('/metrics takes its token and no other', async () => {
    const { text } = await workbench.request('GET', '/metrics', { key: METRICS_TOKEN })
    expect(text).toContain('workbench_calls_total{door="rest",integration="open",outcome="ok"} 1')
    expect(text).toContain('workbench_changes_total{action="key.created"} 1')
    expect(text).not.toContain('ann@example.com')
    for (const other of [undefined, key.secret, `${METRICS_TOKEN}x`]) {
      expect((await workbench.request('GET', '/metrics', { key: other })).status).toBe(401)
    }
  })

  test('a shutdown writes what waits; unset, there are no metrics and no log lines', async () => {
    await echo(workbench, key.secret)
    await workbench.stop()
    const from = workbench.output().length
    await workbench.start({ METRICS_TOKEN: '', ACTIVITY_LOG: '' })
    await echo(workbench, key.secret)
    expect(await toolsIn(ann, '/api/activity?kind=call')).toHaveLength(5)
    expect((await workbench.request('GET', '/metrics', { key: METRICS_TOKEN })).status).toBe(404)
    expect(workbench.output().slice(from)).not.toContain('"Activity"')
  })
})

const waitingPlugin = {
  'waiting/manifest.ts': `export default { name: 'waiting', version: '1.0.0', auth: { type: 'none' } }`,
  'waiting/tools/index.ts': `import { z } from 'zod'
    export const wait = {
      name: 'waiting_wait', integration: 'waiting', description: 'Waits.', inputSchema: z.object({}),
      handler: () => new Promise((resolve) => {
        process.once('SIGUSR2', resolve)
        console.error('The tool is waiting')
      }),
    }`,
}

test.runIf(hasPostgres())('a call that ends while PostgreSQL is down is recorded', async () => {
  const cluster = await startPostgres()
  const env = { DATABASE_URL: await cluster.createDatabase(), ENCRYPTION_KEY: '01'.repeat(32) }
  const workbench = await startWorkbench({ env, plugins: waitingPlugin })
  onTestFinished(async () => {
    await workbench.close()
    await cluster.close()
  })
  const owner = await signIn(workbench)
  const { secret: key } = (await owner.request('POST', '/api/keys', {})).body
  const printed = (text) => vi.waitFor(() => expect(workbench.output()).toContain(text), 10_000)

  const call = workbench.request('POST', '/rest/waiting', { key, body: { tool: 'waiting_wait' } })
  await printed('The tool is waiting')
  await cluster.restart(async () => {
    process.kill(workbench.pid(), 'SIGUSR2')
    await call
    await printed('Activity is waiting for the database')
  })
  const { entries } = (await owner.request('GET', '/api/activity?kind=call')).body
  expect(entries).toMatchObject([{ tool: 'waiting_wait', outcome: 'ok' }])
})
