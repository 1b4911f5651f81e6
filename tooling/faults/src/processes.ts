import { execFileSync } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'

const EXIT_MS = 5000

function living() {
  const table = execFileSync('ps', ['-axo', 'pid=,ppid=,stat=,command='], { encoding: 'utf8' })
  return table
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state, program]) => !state?.startsWith('Z') && program !== 'ps')
    .map(([pid, parent, , ...args]) => ({
      pid: Number(pid),
      parent: Number(parent),
      command: args.join(' '),
    }))
}

export function hasBrowser(pid: number | undefined): boolean {
  return living().some(
    ({ parent, command }) => parent === pid && command.includes('--remote-debugging-pipe'),
  )
}

/** Remembers this process's descendants, since those of a killed replica lose their parent. */
export function watchDescendants() {
  const seen = new Map<number, string>()

  function note() {
    const all = living()
    const family = new Set([process.pid])
    for (const member of family) {
      for (const { pid, command } of all.filter(({ parent }) => parent === member)) {
        family.add(pid)
        seen.set(pid, command)
      }
    }
  }

  return {
    note,
    /** Kills those that do not exit by themselves, and gives their commands. */
    async sweep(): Promise<string[]> {
      note()
      const remaining = () => living().filter(({ pid, command }) => seen.get(pid) === command)
      const deadline = Date.now() + EXIT_MS
      while (remaining().length > 0 && Date.now() < deadline) await sleep(250)
      const left = remaining()
      for (const { pid } of left) process.kill(pid, 'SIGKILL')
      return left.map(({ command }) => command)
    },
  }
}
