import { execFileSync } from 'node:child_process'
import { lookup } from 'node:dns/promises'
import { closeSync, mkdtempSync, openSync, rmSync } from 'node:fs'
import { open } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { childrenRunning } from '../test/processes.ts'
import { startSystemResolver } from './system-resolver.ts'

describe.runIf(process.platform === 'linux')('startSystemResolver', () => {
  let resolver, earlier
  beforeEach(() => {
    // An earlier test's child may not have exited yet.
    earlier = childrenRunning('node:dns')
    resolver = startSystemResolver()
  })
  afterEach(() => resolver.close())

  test("answers from the hosts file while this process's thread pool is full", async () => {
    const directory = mkdtempSync(join(tmpdir(), 'guard-test-'))
    const fifo = join(directory, 'fifo')
    execFileSync('mkfifo', [fifo])
    // Each holds a thread until the pipe has a writer.
    const held = Array.from({ length: process.env.UV_THREADPOOL_SIZE ?? 4 }, () => open(fifo, 'r'))
    const inProcess = lookup('localhost', { all: true })

    const first = await Promise.race([
      inProcess.then(() => 'in process'),
      resolver.resolve('localhost'),
    ])
    const writer = openSync(fifo, 'w')
    for (const file of await Promise.all(held)) await file.close()
    closeSync(writer)
    rmSync(directory, { recursive: true })
    expect(first).toEqual((await inProcess).map(({ address }) => address))
  })

  test('fails the lookups of a child that died, and starts another', async () => {
    await resolver.resolve('localhost')
    const child = childrenRunning('node:dns').find((pid) => !earlier.includes(pid))
    process.kill(child, 'SIGKILL')
    await expect(resolver.resolve('localhost')).rejects.toMatchObject({ code: 'RESOLVER_EXITED' })
    expect(await resolver.resolve('localhost')).toContain('127.0.0.1')
  })
})
