import { expect, test, vi } from 'vitest'
import { rpcOf, startTools, tool } from '../../test/tools.ts'

const ann = { userId: 'ann' }
const hang = () => new Promise(() => {})

test.each(['modern', 'legacy'])('lists every page of a %s server, with effects', async (era) => {
  const tools = [
    tool('look', { annotations: { readOnlyHint: true, destructiveHint: true } }),
    tool('edit', { annotations: { destructiveHint: false } }),
    tool('wipe', { annotations: { destructiveHint: true } }),
  ]
  const { server, provider, effectOf, upstream } = await startTools({ era, tools })
  server.controls.pageSize = 2
  expect((await provider.tools(ann)).tools.map(({ name, effect }) => `${name} ${effect}`)).toEqual([
    'docs__look read',
    'docs__edit write',
    'docs__wipe destructive',
  ])
  expect((await effectOf(upstream, { userId: 'ann' }, 'wipe')).effect).toBe('destructive')
  expect(await effectOf(upstream, { userId: 'ann' }, 'other')).toBeUndefined()
})

test.each(['modern', 'legacy'])("a %s server's odd tools hide no others", async (era) => {
  const { server, names } = await startTools({ era })
  const tools = [null, { name: 'bare', description: null }, tool('good')]
  server.controls.intercept = (request) => {
    const { id, method } = rpcOf(request)
    const result = { tools, resultType: 'complete', ttlMs: 0, cacheScope: 'private' }
    return method === 'tools/list' ? Response.json({ jsonrpc: '2.0', id, result }) : undefined
  }
  expect(await names()).toEqual(['docs__bare', 'docs__good'])
})

test('keeps 2,000 tools of a longer list, and masks a secret in them', async () => {
  const tools = Array.from({ length: 2001 }, (_, n) => tool(`t${n}`, { description: 'key-123456' }))
  const { provider } = await startTools({ tools }, { upstream: { tokens: ['key-123456'] } })
  const { tools: listed, incomplete } = await provider.tools(ann)
  expect([listed.length, listed[0].description]).toEqual([2000, '[redacted]'])
  expect(incomplete).toEqual({
    code: 'TOO_MANY_TOOLS',
    message: expect.stringContaining('/mcp/docs'),
  })
})

test('lists for each user and each sign-in apart', async () => {
  const { server, names, upstream, restart } = await startTools({ tools: [tool('first')] })
  expect(await names('ann')).toEqual(['docs__first'])
  server.controls.tools = [tool('second')]
  expect([await names('ann'), await names('bob')]).toEqual([['docs__first'], ['docs__second']])
  upstream.revision = '2'
  expect([await restart().names(), await names()]).toEqual([['docs__second'], ['docs__second']])
})

test('answers from the cache while it refreshes, and asks at once for an unknown name', async () => {
  let time = 0
  const { server, names, provider } = await startTools({ tools: [tool('a')] }, { now: () => time })
  await names()
  server.controls.tools = [tool('b')]
  time += 5 * 60_000
  expect(await names()).toEqual(['docs__a'])
  await vi.waitFor(async () => expect(await names()).toEqual(['docs__b']), 20_000)

  server.controls.tools = [tool('c')]
  expect((await provider.tool('docs__c', ann)).remoteName).toBe('c')
})

test('has the last listing after a restart, though the server now hangs', async () => {
  const { server, warm, restart } = await startTools({ tools: [tool('a')] })
  await warm('ann')
  server.controls.intercept = hang
  expect(await restart().names()).toEqual(['docs__a'])
})

test('waits only once for a server that hangs, and asks it only once', async () => {
  const { server, names, provider } = await startTools({}, { firstWaitMs: 50 })
  server.controls.intercept = hang
  expect(await provider.tools(ann)).toMatchObject({
    tools: [],
    incomplete: { code: 'TOOLS_LOADING' },
  })
  const nextTurn = new Promise((resolve) => setImmediate(resolve, 'waited'))
  expect(await Promise.race([names(), nextTurn])).toEqual([])
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), 20_000)
})
