import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import { connectAgent } from '@workbench/fixtures/agent'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench, type Workbench } from '@workbench/fixtures/workbench'
import { residentMb } from '../gateway/processes.ts'
import { median } from '../gateway/rounds.ts'
import { DOORS, direct, through, type Way } from './calls.ts'

const TARGETS = { addedMs: 0.5, sleepingMb: 20 }
const SLEEPERS = 50
const ROUNDS = 15
/** The size of the echoed text, and how many calls each way makes in a round. */
const SIZES = [
  { length: 50, calls: 400 },
  { length: 20_000, calls: 100 },
  { length: 1_000_000, calls: 4 },
]
const SCRIPT = fileURLToPath(new URL('../../../fixtures/src/stdio-server.mjs', import.meta.url))

async function addServers(workbench: Workbench, names: string[]) {
  const session = await signIn(workbench)
  const settings = { command: process.execPath, args: [SCRIPT] }
  for (const name of names) {
    await session.request('POST', '/api/integrations', { kind: 'command', name, settings })
  }
}

/** The median time of a call by each way, in milliseconds. They take turns, after three unmeasured rounds. */
async function timeCalls(ways: Way[], text: string, calls: number): Promise<number[]> {
  const times = ways.map((): number[] => [])
  for (let round = -3; round < ROUNDS; round++) {
    for (const [index, way] of ways.entries()) {
      for (let count = 0; count < calls; count++) {
        const start = performance.now()
        await way.call(text)
        if (round >= 0) times[index]?.push(performance.now() - start)
      }
    }
  }
  return times.map(median)
}

async function warmCalls(workbench: Workbench): Promise<boolean> {
  await addServers(workbench, ['bench'])
  const key = await workbench.createKey()
  const doors = Object.keys(DOORS)
  const ways = await Promise.all([
    direct([process.execPath, SCRIPT], workbench.home),
    ...doors.map((door) => through(workbench, key, door)),
  ])
  const worst: number[] = []
  for (const { length, calls } of SIZES) {
    const text = 'some words '.repeat(length).slice(0, length)
    const [bare = 0, ...others] = await timeCalls(ways, text, calls)
    const added = others.map((ms, at) => `${doors[at]} +${(ms - bare).toFixed(2)}`)
    console.log(`${length} characters: direct ${bare.toFixed(2)} ms; ${added.join(', ')}`)
    worst.push(Math.max(...others) - bare)
  }
  for (const way of ways) way.close()
  return (worst[0] ?? Infinity) < TARGETS.addedMs
}

/** The memory of a workbench whose servers have each been listed and searched, and now sleep. */
async function memoryWith(workbench: Workbench, count: number) {
  await addServers(
    workbench,
    Array.from({ length: count }, (_, at) => `s${at}`),
  )
  const agent = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())
  const search = () => agent.call('search_tools', { query: 'echo' }) as Promise<{ incomplete?: [] }>
  while ((await search()).incomplete) await sleep(200)
  await sleep(15_000)
  const listed = residentMb(Number(workbench.pid()))
  await workbench.stop()
  await workbench.start()
  await search()
  await sleep(15_000)
  await agent.close()
  return { listed, restarted: residentMb(Number(workbench.pid())) }
}

async function withWorkbench<T>(work: (workbench: Workbench) => Promise<T>): Promise<T> {
  const workbench = await startWorkbench()
  return work(workbench).finally(workbench.close)
}

async function sleepingServers(): Promise<boolean> {
  const measure = (count: number) => withWorkbench((it) => memoryWith(it, count))
  const [none, one, many] = await Promise.all([measure(0), measure(1), measure(SLEEPERS)])
  for (const when of ['listed', 'restarted'] as const) {
    const [first, all] = [one, many].map((it) => (it[when] - none[when]).toFixed(1))
    const base = `${none[when].toFixed(0)} MB with no server`
    console.log(`Asleep, just ${when}: ${base}; +${first} with one; +${all} with ${SLEEPERS}`)
  }
  // The first server that runs also loads the MCP client, which any later use shares.
  const added = [many.restarted - none.restarted, many.listed - one.listed]
  return Math.max(...added) < TARGETS.sleepingMb
}

const met = [await withWorkbench(warmCalls), await sleepingServers()]
if (met.includes(false)) {
  console.error(`A target is missed: ${TARGETS.addedMs} ms, or ${TARGETS.sleepingMb} MB.`)
  process.exitCode = 1
}
