import { expect, test } from 'vitest'
import { report } from '../src/harness.ts'
import { startLargeResults } from '../src/large-results.ts'

const BYTES = 24_000_000
const batchOf = (count, tool, args) => Array(count).fill({ tool, args: { bytes: BYTES, ...args } })

/** Each result is either whole, readable to its end, or marked as cut short with a reason. */
async function expectAnswered(agent, reply, count) {
  expect(reply.results.filter(({ error }) => error)).toEqual([])
  expect(reply.results).toHaveLength(count)
  expect(reply.replyBytes).toBeLessThan(39_100)
  for (const { resultId, totalLength, truncated } of reply.results) {
    expect(totalLength).toBeGreaterThan(BYTES * 0.99)
    if (truncated) expect(reply.warnings.join()).toMatch(/room for 256 MiB/)
    else expect((await agent.read(resultId, totalLength - 9)).result).toHaveLength(9)
  }
}

test.each([
  [100, 'large_get', { kind: 'text' }],
  [30, 'large_make', { kind: 'text' }],
  [10, 'large_get', { kind: 'rows' }],
  [16, 'large_get', { kind: 'image' }],
  [10, 'remote__get', { kind: 'text' }],
  [10, 'remote__get', { kind: 'rows', events: true }],
  [10, 'remote__get', { kind: 'image' }],
])(
  'one batch of %i results of 24 MB from %s, as %j',
  { timeout: 300_000 },
  async (count, tool, args) => {
    const { server, agent } = await startLargeResults({ capMb: 600 })
    const { result, ...waits } = await server.beside(() =>
      agent.execute(batchOf(count, tool, args)),
    )
    report({ peakMb: server.peakMb(), cpuMsEach: server.cpuMs() / count, ...waits })
    await expectAnswered(agent, result, count)
    expect(waits.failed).toBe(0)
  },
)

test('four such batches at once', { timeout: 300_000 }, async () => {
  const { server, agent } = await startLargeResults({ capMb: 600 })
  const tools = ['large_make', 'large_get', 'large_get', 'remote__get']
  const batches = tools.map((tool) => batchOf(8, tool, { kind: 'text' }))
  const replies = await Promise.all(batches.map(agent.execute))
  report({ peakMb: server.peakMb() })
  for (const reply of replies) await expectAnswered(agent, reply, 8)
})

test('24 such calls at once on /rest', { timeout: 300_000 }, async () => {
  const { server, agent } = await startLargeResults({ capMb: 600 })
  const rest = async (body) =>
    (await server.request('POST', '/rest/large', { key: agent.key, body })).body.result.length
  const lengths = await Promise.all(batchOf(24, 'large_get', { kind: 'text' }).map(rest))
  report({ peakMb: server.peakMb() })
  expect(lengths).toEqual(Array(24).fill(BYTES))
})

test('four people with such a batch each', { timeout: 300_000 }, async () => {
  const { server, connect } = await startLargeResults({ capMb: 600 })
  const agents = []
  for (const name of 'abcd')
    agents.push(await connect(await server.addMember(`${name}@example.com`)))
  const batch = batchOf(8, 'large_get', { kind: 'text' })
  const replies = await Promise.all(agents.map((agent) => agent.execute(batch)))
  report({ peakMb: server.peakMb() })
  for (const [at, reply] of replies.entries()) await expectAnswered(agents[at], reply, 8)
})

test('a batch of 20 ordinary results, failures or images fits one reply', async () => {
  const { agent } = await startLargeResults({})
  const results = await agent.execute(batchOf(20, 'large_get', { kind: 'rows', bytes: 18_000 }))
  const failures = await agent.execute(batchOf(20, 'large_fail', { kind: 'text', bytes: 18_000 }))
  const images = await agent.execute(batchOf(20, 'large_get', { kind: 'image', bytes: 2_000_000 }))
  const sizes = {
    results: results.replyBytes,
    failures: failures.replyBytes,
    images: images.replyBytes,
  }
  report({ ...sizes, attached: images.images.length })
  expect(Math.max(...Object.values(sizes))).toBeLessThan(39_100)
  expect(failures.results.map(({ error }) => error)).toEqual(Array(20).fill('TOOL_FAILED'))
  expect(images.images).toHaveLength(8)
  expect(images.warnings).toEqual([expect.stringContaining('16 MiB of images')])
})
