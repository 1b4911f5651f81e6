import { fork } from 'node:child_process'
import { once } from 'node:events'
import { bundleScript } from '@workbench/fixtures/bundle'
import { expect, it, onTestFinished } from 'vitest'
import { open } from '../backends.ts'
import { race, signIn } from '../samples.ts'

const WORKER = bundleScript(new URL('../worker.ts', import.meta.url))

async function startWorker() {
  const worker = fork(WORKER, { execArgv: [] })
  onTestFinished(() => void worker.kill())
  const closed = once(worker, 'close')
  await Promise.race([once(worker, 'message'), closed])

  return async (job, url) => {
    const replies = []
    worker.on('message', (reply) => replies.push(reply)).send({ job, url })
    const [code, signal] = await closed
    return { code, signal, ...replies[0] }
  }
}

export function processSuite({ createUrl }) {
  it('open a new database at once, then share its records and leases', async () => {
    const url = await createUrl()
    const workers = await race(4, startWorker)
    const outcomes = await Promise.all(workers.map((run) => run('contend', url)))
    expect(outcomes.map(({ code }) => code)).toEqual([0, 0, 0, 0])
    expect(outcomes.filter(({ first }) => first)).toHaveLength(1)

    const counters = (await open(url)).records('counters')
    expect([await counters.get('atomic'), await counters.get('leased')]).toEqual([60, 60])
  })

  it('find a connection that was saved just before kill -9', async () => {
    const url = await createUrl()
    const run = await startWorker()
    expect(await run('saveAndDie', url)).toMatchObject({ signal: 'SIGKILL' })
    expect(await (await open(url)).connections.get('ann', 'desk')).toMatchObject(signIn())
  })
}
