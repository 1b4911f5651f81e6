import { spawn } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

// The read ends when this process does, however it dies. Chromium writes until it has exited, so
// the sweep waits for that or, on a machine with no pgrep, for the pause alone.
const SWEEP_SCRIPT = `read -r _; sleep 2
while pgrep -f -- "$1/profile"; do sleep 1; done
rm -rf -- "$1"`

export interface Scratch {
  path: string
  remove(): Promise<void>
}

/** One browser's temporary directory, which a small shell removes if this process is killed. */
export async function createScratch(): Promise<Scratch> {
  const path = await mkdtemp(join(tmpdir(), 'cdp-guard-'))
  const sweeper = spawn('/bin/sh', ['-c', SWEEP_SCRIPT, 'sweep', path], {
    env: { PATH: '/usr/bin:/bin' },
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  // If the shell cannot start, `remove` still works. Only the clean-up after a kill is lost.
  sweeper.on('error', () => undefined)

  return {
    path,
    async remove() {
      // A crashed Chromium's last processes may still write there. The sweep gets what they leave.
      await rm(path, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined)
      sweeper.stdin.destroy()
      sweeper.unref()
    },
  }
}
