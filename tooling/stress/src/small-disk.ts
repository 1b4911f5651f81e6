import assert from 'node:assert/strict'
import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { onTestFinished } from 'vitest'

export interface SmallDisk {
  path: string
  /** Runs the command that follows it where the disk is mounted. */
  wrapper: string[]
  /** Takes all the room that is left. */
  fill(): void
  free(): void
  makeReadOnly(): void
}

/** A tmpfs of 16 MB for the running test. It is in namespaces of its own, so it needs no root. */
export async function mountSmallDisk(): Promise<SmallDisk> {
  const path = mkdtempSync(join(tmpdir(), 'workbench-disk-'))
  const script = 'mount -t tmpfs -o size=16m tmpfs "$1" && echo mounted && read -r _'
  const holder = spawn('unshare', ['-Urm', 'sh', '-c', script, 'sh', path], {
    stdio: ['pipe', 'pipe', 'inherit'],
  })
  onTestFinished(() => {
    holder.kill()
    rmSync(path, { recursive: true })
  })
  const [said] = await Promise.race([once(holder.stdout, 'data'), once(holder, 'exit')])
  assert(String(said).includes('mounted'), 'This needs unshare, and user namespaces allowed.')

  const enter = ['-U', '-m', '--preserve-credentials', '-t', String(holder.pid)]
  const filler = `/proc/${holder.pid}/root${path}/filler`
  return {
    path,
    wrapper: ['nsenter', ...enter],
    fill: () => assert.throws(() => appendFileSync(filler, Buffer.alloc(17e6)), { code: 'ENOSPC' }),
    free: () => rmSync(filler),
    makeReadOnly: () =>
      void execFileSync('nsenter', [...enter, 'mount', '-o', 'remount,bind,ro', path]),
  }
}
