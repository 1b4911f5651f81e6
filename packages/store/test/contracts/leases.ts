import { randomBytes } from 'node:crypto'
import { expect, it } from 'vitest'
import { ODD_TEXTS, race } from '../samples.ts'

export function leaseContract(setUp) {
  it('goes to one racer, whether it is new or expired', async () => {
    const { leases, clock } = await setUp()
    const winners = async () => (await race(12, () => leases.acquire('job', 100))).filter(Boolean)
    expect(await winners()).toHaveLength(1)
    clock.time += 99
    expect(await winners()).toHaveLength(0)
    clock.time += 1
    expect(await winners()).toHaveLength(1)
  })

  it('is free after a release, and cannot be extended then', async () => {
    const { leases } = await setUp()
    const lease = await leases.acquire('job', 100)
    await lease.release()
    expect(await lease.extend(100)).toBe(false)
    expect(await leases.acquire('job', 100)).toBeDefined()
  })

  it('extends from now, until it has expired', async () => {
    const { leases, clock } = await setUp()
    const lease = await leases.acquire('job', 100 / 3)
    clock.time += 30
    expect(await lease.extend(100)).toBe(true)
    clock.time += 99
    expect(await leases.acquire('job', 100)).toBeUndefined()
    clock.time += 1
    expect(await lease.extend(100)).toBe(false)
  })

  it('cannot be released or extended by a former holder', async () => {
    const { leases, clock } = await setUp()
    const former = await leases.acquire('job', 100)
    clock.time += 100
    const current = await leases.acquire('job', 100)
    expect(await former.extend(100)).toBe(false)
    await former.release()
    expect(await current.extend(100)).toBe(true)
  })

  it('keeps odd and long names apart', async () => {
    const { leases } = await setUp()
    for (const name of [...ODD_TEXTS, randomBytes(8000).toString('hex')]) {
      expect(await leases.acquire(name, 100)).toBeDefined()
      expect(await leases.acquire(name, 100)).toBeUndefined()
    }
  })
}
