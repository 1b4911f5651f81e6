import { expect, test, vi } from 'vitest'
import { rpcOf, startTools, tool } from '../../test/tools.ts'

const [ann, bob] = [{ userId: 'ann' }, { userId: 'bob' }]

test('keeps equal lists once, however they are paged, and different ones apart', async () => {
  const { server, provider, records, warm, names, restart } = await startTools({
    tools: [tool('a'), tool('b')],
  })
  const put = vi.spyOn(records.lists, 'put')
  await warm('ann', 'docs')
  server.controls.pageSize = 1
  await warm('bob', 'docs')
  expect(await provider.tools(bob)).toBe(await provider.tools(ann))
  expect(put).toHaveBeenCalledTimes(1)

  server.controls.tools = [tool('private')]
  await warm('bob', 'docs')
  server.controls.intercept = () => new Promise(() => {})
  for (const seen of [names, restart().names]) {
    expect([await seen('ann'), await seen('bob')]).toEqual([
      ['docs__a', 'docs__b'],
      ['docs__private'],
    ])
  }
})

test("a correction to one person's tool does not reach another who has the same list", async () => {
  const { provider, upstream } = await startTools({ tools: [tool('a')] })
  upstream.effects = new Map([['docs__a', 'read']])
  const effectFor = async (viewer) => [
    (await provider.tools(viewer)).index().search('docs__a', { limit: 1 })[0].doc.effect,
    (await provider.tool('docs__a', viewer)).effectOf({}),
  ]
  expect(await effectFor(ann)).toEqual(['read', 'read'])
  expect(await effectFor(bob)).toEqual(['destructive', 'destructive'])
})

test('stores only the last list of a server whose list is new each time', async () => {
  const { server, records, warm } = await startTools()
  const put = vi.spyOn(records.lists, 'put')
  for (const name of ['a', 'b', 'c']) {
    server.controls.tools = [tool(name)]
    await warm('ann', 'docs')
  }
  const stored = await Promise.all(put.mock.calls.map(([digest]) => records.lists.get(digest)))
  expect(stored.map(Boolean)).toEqual([false, false, true])
})

test('says that a list is old while its server fails, and no longer once it answers', async () => {
  const { server, provider, warm } = await startTools({ tools: [tool('a')] })
  await warm('ann', 'docs')
  server.controls.intercept = () => new Response('Down', { status: 503 })
  await warm('ann', 'docs')
  expect(await provider.tools(ann)).toMatchObject({
    tools: [{ name: 'docs__a' }],
    incomplete: { code: 'UPSTREAM_ERROR', message: expect.stringContaining('listed earlier') },
  })
  server.controls.intercept = undefined
  await warm('ann', 'docs')
  expect((await provider.tools(ann)).incomplete).toBeUndefined()
})

test.each([
  ['application/json', (json) => json],
  ['text/event-stream', (json) => `: hello\r\n\r\nid: 1\r\ndata: ${json}\r\n\r\n`],
])('reads a long list sent as %s, and refuses one past 16 MB', async (type, frame) => {
  const { server, provider, warm } = await startTools({ era: 'legacy' })
  let description = 'é'.repeat(100_000)
  server.controls.intercept = (request) => {
    const { id, method } = rpcOf(request)
    if (method !== 'tools/list') return undefined
    const inputSchema = { properties: { a: { description: 'x'.repeat(250_000) } } }
    const result = { tools: [tool('a', { description, inputSchema })] }
    const body = frame(JSON.stringify({ jsonrpc: '2.0', id, result }))
    return new Response(body, { headers: { 'content-type': type } })
  }
  const [listed] = (await provider.tools(ann)).tools
  expect(listed.description).toBe(`${'é'.repeat(20_000)}… (80000 more characters are left out)`)
  expect(listed.schema().description).toMatch(/schema is left out/)

  description = 'x'.repeat(17 * 2 ** 20)
  await warm('bob', 'docs')
  expect((await provider.tools(bob)).incomplete.code).toBe('RESPONSE_TOO_LARGE')
})
