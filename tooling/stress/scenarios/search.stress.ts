import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { startService } from '@workbench/fixtures/http'
import { signIn } from '@workbench/fixtures/session'
import { expect, onTestFinished, test } from 'vitest'
import { report, STALL_MS, startCapped } from '../src/harness.ts'
import { callTool, invite, manyTools, serveLists } from '../src/tool-lists.ts'

const SERVERS = 30
const QUERIES = [
  'send an invoice to a customer',
  'list the comments on a ticket',
  'delete the paymnet record',
  'export a report of this project',
]

const megabytesIn = (dir) =>
  readdirSync(dir).reduce((sum, file) => sum + statSync(join(dir, file)).size, 0) / 2 ** 20

/** Shares the servers, has everyone search at once until all lists are in, and then times searches. */
async function searchAmong({ tools, descriptionWords, people, capMb }) {
  const server = await startCapped({ capMb })
  const admin = await signIn(server)
  const lists = Array.from({ length: SERVERS }, (_, n) => manyTools(n, tools, descriptionWords))
  const upstream = await serveLists(lists)
  for (const [n, url] of upstream.urls.entries()) {
    await admin.mustRequest('POST', '/api/servers', { name: `s${n}`, url, shared: true })
  }
  const keys = []
  for (let n = 0; n < people; n++) keys.push((await invite(server, admin, `p${n}@example.com`)).key)
  const search = (key, query) => callTool(server, key, 'search_tools', { query })

  const began = performance.now()
  const { heldMs, longestMs } = await server.beside(() =>
    Promise.all(
      keys.map(async (key, n) => {
        await sleep(n * 200)
        while ((await search(key, 'ticket')).incomplete) await sleep(5000)
      }),
    ),
  )
  const arrivalS = (performance.now() - began) / 1000

  const [listings, cpu] = [upstream.listings(), server.loopCpuMs()]
  const times = []
  for (const query of QUERIES) {
    for (const key of keys) {
      const start = performance.now()
      expect((await search(key, query)).tools).toHaveLength(10)
      times.push(performance.now() - start)
    }
  }
  const searchCpuMs = (server.loopCpuMs() - cpu) / times.length
  const last = `s${SERVERS - 1}__${lists.at(-1).at(-1).name}`
  expect((await search(keys.at(-1), last)).tools[0].name).toBe(last)

  const figures = {
    searchCpuMs,
    medianMs: times.sort((a, b) => a - b)[times.length >> 1],
    refetched: upstream.listings() - listings,
    peakMb: server.peakMb(),
    listsMb: upstream.bytes / 2 ** 20,
    storedMb: megabytesIn(server.dataDir),
    arrivalS,
    heldMs,
    longestMs,
  }
  report(figures)
  return figures
}

test('30 shared servers of 100 tools, and 25 people', async () => {
  const figures = await searchAmong({ tools: 100, descriptionWords: 40, people: 25, capMb: 400 })
  expect(figures.refetched).toBe(0)
  expect(figures.searchCpuMs).toBeLessThan(10)
  // The lists and their baselines are kept once, where a copy for each person would be 25 times
  // as much. The write-ahead log takes about 4 MB.
  expect(figures.storedMb).toBeLessThan(2 * figures.listsMb + 6)
}, 300_000)

test('30 shared servers of 2,000 tools, and 50 people', async () => {
  const figures = await searchAmong({ tools: 2000, descriptionWords: 10, people: 50, capMb: 500 })
  expect(figures.refetched).toBe(0)
  expect(figures.searchCpuMs).toBeLessThan(25)
  expect(figures.heldMs).toBeLessThan(STALL_MS)
}, 600_000)

test('a list that has not arrived, an unreachable server, and a 2,001st tool', async () => {
  const server = await startCapped()
  const admin = await signIn(server)
  const key = await server.createKey()
  const hanging = await startService(() => undefined)
  onTestFinished(hanging.close)
  const gone = await startService(() => undefined)
  await gone.close()
  const tools = manyTools(0, 2001, 5)
  const urls = { gone: gone.url, late: hanging.url, long: (await serveLists([tools])).urls[0] }
  for (const [name, url] of Object.entries(urls)) {
    await admin.mustRequest('POST', '/api/servers', { name, url, shared: true })
  }

  const said = async () =>
    (await callTool(server, key, 'search_tools', { query: 'ticket' })).incomplete?.map(
      ({ integration, code }) => `${integration} ${code}`,
    )
  await expect
    .poll(said, { timeout: 15_000 })
    .toEqual(['gone UPSTREAM_UNREACHABLE', 'late TOOLS_LOADING', 'long TOO_MANY_TOOLS'])
  const executions = [{ tool: `long__${tools[2000].name}` }]
  const { results } = await callTool(server, key, 'execute_tools', { executions })
  report({ incomplete: (await said()).join(' and '), lastTool: results[0].message })
  expect(results[0]).toMatchObject({
    error: 'TOOL_NOT_FOUND',
    message: expect.stringContaining('/mcp/long'),
  })
})
