import { expect, test } from 'vitest'
import { z } from 'zod'
import { reportProgress } from '../api/progress.ts'
import { defineTool } from '../tool.ts'
import { runTool, scriptedFetch } from './index.ts'

const search = defineTool({
  name: 'desk_search',
  description: 'Search tickets.',
  integration: 'desk',
  inputSchema: z.object({ text: z.string(), limit: z.int().default(5) }),
  async handler(ctx, args) {
    const response = await ctx.http(`https://${ctx.getConfig().host}/search?v=2`, {
      method: 'POST',
      headers: { 'Content-Type': 'application/json', 'X-Token': await ctx.getToken() },
      body: JSON.stringify(args),
    })
    return response.json()
  },
})
const connection = { config: { host: 'desk.example' }, token: 'secret' }

test('runs a tool with defaults applied, and shows what it sent', async () => {
  const { fetch, requests } = scriptedFetch((request) => ({ echoed: request.json.text }))
  expect(await runTool(search, { text: 'café' }, { ...connection, fetch })).toEqual({
    echoed: 'café',
  })
  expect(requests).toMatchObject([
    {
      method: 'POST',
      path: '/search',
      query: { v: '2' },
      headers: { 'x-token': 'secret' },
      json: { text: 'café', limit: 5 },
    },
  ])
})

test.each([{ text: 1 }, { text: 'a', limt: 1 }])('refuses %j before any request', async (args) => {
  const { fetch, requests } = scriptedFetch({})
  await expect(runTool(search, args, { ...connection, fetch })).rejects.toMatchObject({
    code: 'INVALID_ARGS',
  })
  expect(requests).toEqual([])
})

test('names a request that has no reply', async () => {
  const { fetch } = scriptedFetch()
  await expect(runTool(search, { text: 'a' }, { ...connection, fetch })).rejects.toThrow(
    'No reply is scripted for POST https://desk.example/search?v=2',
  )
})

test('parallel requests get their replies in the order they were made', async () => {
  const { fetch, requests } = scriptedFetch(new Response('first'), new Response('second'))
  const responses = await Promise.all([
    fetch('https://desk.example/a', { method: 'POST', body: new Blob(['slow to read']) }),
    fetch('https://desk.example/b'),
  ])
  expect(await Promise.all(responses.map((each) => each.text()))).toEqual(['first', 'second'])
  expect(requests.map((request) => request.path)).toEqual(['/a', '/b'])
})

test('progress reaches onProgress, and needs no listener', async () => {
  const tool = { inputSchema: z.object({}), handler: (ctx) => reportProgress(ctx, { total: 2 }) }
  const updates = []
  await runTool(tool, {})
  await runTool(tool, {}, { onProgress: (update) => updates.push(update) })
  expect(updates).toEqual([{ total: 2 }])
})
