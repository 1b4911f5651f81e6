import { execFile } from 'node:child_process'
import { readdirSync, readFileSync } from 'node:fs'
import { promisify } from 'node:util'

export interface ProcessMemory {
  pid: number
  megabytes: number
}

/** Measures a process and all that descend from it. */
export interface MemoryMeter {
  /** How often measuring is cheap enough. */
  everyMs: number
  measure(): Promise<ProcessMemory[]>
}

function treeOf(root: number, parents: Map<number, number>): number[] {
  const tree = new Set([root])
  for (const member of tree)
    for (const [pid, parent] of parents) if (parent === member) tree.add(pid)
  return [...tree]
}

function statusOf(pid: number): string {
  try {
    return readFileSync(`/proc/${pid}/status`, 'latin1')
  } catch {
    // It has just ended.
    return ''
  }
}

function sumOf(status: string, fields: RegExp): number {
  return [...status.matchAll(fields)].reduce((sum, [, value]) => sum + Number(value), 0)
}

/** For Linux. It leaves out pages of files, which are mostly the program that all processes share. */
export function procMeter(root: number): MemoryMeter {
  let parents = new Map<number, number>()
  const parentOf = (pid: number) => parents.get(pid) ?? sumOf(statusOf(pid), /^PPid:\s+(\d+)/gm)

  return {
    everyMs: 100,
    async measure() {
      const pids = readdirSync('/proc').map(Number).filter(Boolean)
      parents = new Map(pids.map((pid) => [pid, parentOf(pid)]))
      return treeOf(root, parents).map((pid) => ({
        pid,
        megabytes: sumOf(statusOf(pid), /^(?:RssAnon|RssShmem|VmSwap):\s+(\d+)/gm) / 1024,
      }))
    },
  }
}

/** For systems that have no /proc. It counts all resident pages. */
export function psMeter(root: number): MemoryMeter {
  return {
    everyMs: 500,
    async measure() {
      const { stdout } = await promisify(execFile)('/bin/ps', ['-axo', 'pid=,ppid=,rss='])
      const parents = new Map<number, number>()
      const sizes = new Map<number, number>()
      for (const [, pid, parent, kilobytes] of stdout.matchAll(/(\d+) +(\d+) +(\d+)/g)) {
        parents.set(Number(pid), Number(parent))
        sizes.set(Number(pid), Number(kilobytes) / 1024)
      }
      return treeOf(root, parents).map((pid) => ({ pid, megabytes: sizes.get(pid) ?? 0 }))
    },
  }
}
