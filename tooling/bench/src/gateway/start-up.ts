import { setTimeout as sleep } from 'node:timers/promises'
import { createWorkbench } from '@workbench/fixtures/workbench'
import { cpuMicros, residentMb } from './processes.ts'
import { median } from './rounds.ts'

const STARTS = 5
// V8 frees what starting left behind about 10 s later, so a reading near then could be either.
const IDLE_SECONDS = 30
const SEARCH = {
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'search_tools', arguments: { query: 'create a GitHub issue' } },
}

/** The server as it ships, from the start of its process to the answer of a search. */
export async function reportStartUp(home: string): Promise<void> {
  const workbench = await createWorkbench({ home })
  process.prependListener('exit', () => workbench.stop('SIGKILL'))
  const headers = { accept: 'application/json, text/event-stream' }
  const search = { key: await workbench.createKey(), headers, body: SEARCH }
  const elapsed: number[] = []
  const cpu: number[] = []

  for (let index = 0; index < STARTS; index++) {
    await workbench.stop()
    const start = performance.now()
    await workbench.start()
    const { text } = await workbench.request('POST', '/mcp', search)
    elapsed.push(performance.now() - start)
    cpu.push(cpuMicros(Number(workbench.pid())) / 1000)
    if (!text.includes('github_create_issue')) throw new Error(`The search failed: ${text}`)
  }
  console.log(
    `Start to first answer: ${median(elapsed).toFixed(0)} ms (target: under 1000), ` +
      `median of ${STARTS}; slowest ${Math.max(...elapsed).toFixed(0)} ms; CPU ${median(cpu)} ms`,
  )

  const resident = () => residentMb(Number(workbench.pid())).toFixed(0)
  console.log(`Resident at that answer: ${resident()} MB`)
  await sleep(IDLE_SECONDS * 1000)
  console.log(`Resident after ${IDLE_SECONDS} s idle: ${resident()} MB (target: under 130)`)
  await workbench.stop()
}
