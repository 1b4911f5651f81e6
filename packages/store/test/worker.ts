import { once } from 'node:events'
import { withLease } from '@workbench/common'
import 'pg'
import { openStore } from '../src/index.ts'
import { KEY, ref, signIn, user } from './samples.ts'

const JOBS = {
  async contend(store) {
    const counters = store.records('counters')
    const first = await counters.add('atomic', 0)
    await counters.add('leased', 0)
    for (let round = 0; round < 15; round++) {
      await counters.update('atomic', (n) => n + 1)
      await withLease(store.leases, 'counter', { ttlMs: 30_000 }, async () => {
        await counters.put('leased', (await counters.get('leased')) + 1)
      })
    }
    await store.close()
    process.send({ first }, () => process.disconnect())
  },

  async saveAndDie(store) {
    await store.users.insert(user('ann'))
    await store.connections.save(ref('work'), signIn())
    process.kill(process.pid, 'SIGKILL')
  },
}

// Everything is loaded by now, `pg` included, so the workers open the database together.
process.send('ready')
const [{ job, url }] = await once(process, 'message')
await JOBS[job](await openStore({ url, key: KEY }))
