import { execFileSync } from 'node:child_process'
import { readdirSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { describe, expect, onTestFinished, test } from 'vitest'
import { report, STALL_MS } from '../src/harness.ts'
import { startLargeResults } from '../src/large-results.ts'

const CLOCK = `--import=${new URL('../src/clock.mjs', import.meta.url)}`
const one = (bytes, tool = 'large_get', kind = 'text') => [{ tool, args: { kind, bytes } }]

const megabytesIn = (directory) =>
  readdirSync(directory).reduce(
    (sum, file) =>
      sum + (statSync(join(directory, file), { throwIfNoEntry: false })?.size ?? 0) / 2 ** 20,
    0,
  )

async function startOn(engine) {
  if (engine === 'SQLite') {
    const world = await startLargeResults({ env: { NODE_OPTIONS: CLOCK } })
    return { ...world, storedMb: () => megabytesIn(world.server.dataDir) }
  }
  const postgres = await startPostgres()
  onTestFinished(postgres.close)
  const DATABASE_URL = await postgres.createDatabase()
  const env = { NODE_OPTIONS: CLOCK, DATABASE_URL, ENCRYPTION_KEY: 'ab'.repeat(32) }
  const size = 'select pg_database_size(current_database())'
  const storedMb = () => Number(execFileSync('psql', ['-Atc', size, DATABASE_URL])) / 2 ** 20
  return { ...(await startLargeResults({ env })), storedMb }
}

describe.each(['SQLite', ...(hasPostgres() ? ['PostgreSQL'] : [])])('on %s', (engine) => {
  test('a page of a 27 MB result costs the same as a page of a 3 MB one', async () => {
    const { server, agent } = await startOn(engine)
    async function cpuMsPerPage(bytes) {
      const [{ resultId }] = (await agent.execute(one(bytes))).results
      const before = server.loopCpuMs()
      for (let page = 0; page < 60; page++) {
        const { result } = await agent.read(resultId, Math.floor((bytes * page) / 60))
        expect(result.length).toBeGreaterThan(38_000)
      }
      return (server.loopCpuMs() - before) / 60
    }
    await cpuMsPerPage(3_000_000)
    const [at3Mb, at27Mb] = [await cpuMsPerPage(3_000_000), await cpuMsPerPage(27_000_000)]
    report({ at3Mb, at27Mb })
    expect(at27Mb / at3Mb).toBeLessThan(2)
  })

  test('40 results of 24 MB stay within a quota, and their space comes back', {
    timeout: 300_000,
  }, async () => {
    const { server, agent, storedMb } = await startOn(engine)
    const emptyMb = await storedMb()
    const replies = []
    for (let call = 0; call < 40; call++) replies.push(await agent.execute(one(24_000_000)))
    const fullMb = await storedMb()
    report({ emptyMb, fullMb })
    expect(fullMb - emptyMb).toBeLessThan(350)
    const read = (at) => agent.read(replies.at(at).results[0].resultId, 23_999_996)
    expect((await read(-11)).result).toBe('word')
    expect((await read(-12)).error).toBe('RESULT_NOT_FOUND')
    expect(replies.at(-1).warnings).toEqual([expect.stringMatching(/256 MiB.*oldest 1 /)])

    const { result, ...waits } = await server.beside(async () => {
      process.kill(server.pid(), 'SIGUSR2')
      await expect.poll(storedMb, { timeout: 100_000, interval: 250 }).toBeLessThan(emptyMb + 5)
    })
    report({ sweptMb: await storedMb(), ...waits })
    expect(waits.failed).toBe(0)
    expect(waits.heldMs).toBeLessThan(STALL_MS)
  })
})

test('on a full disk, a write that ran succeeds, and all of its result can be read', async () => {
  const { server, agent, provider } = await startOn('SQLite')
  // No file of the server's may grow past 2 MB.
  execFileSync('prlimit', [`--pid=${server.pid()}`, '--fsize=2000000'])
  const { results, warnings } = await agent.execute(one(8_000_000, 'large_send'))
  report({ said: String(warnings ?? results[0].message) })
  expect(provider.requests).toHaveLength(1)
  expect(warnings).toEqual([expect.stringMatching(/calls ran.*STORE_FULL/)])
  let { result: whole, resultId, nextOffset } = results[0]
  while (nextOffset) {
    const part = await agent.read(resultId, nextOffset)
    whole += part.result
    nextOffset = part.nextOffset
  }
  expect(whole === 'word'.repeat(2_000_000)).toBe(true)
})
