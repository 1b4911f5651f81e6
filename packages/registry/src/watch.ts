import { setTimeout as sleep } from 'node:timers/promises'
import { pluginFiles } from './files.ts'

export interface WatchOptions {
  /** Ends the changes. */
  signal: AbortSignal
  /** The pause between two looks: 250 by default. */
  intervalMs?: number
}

type Versions = Map<string, string>

/**
 * Notes what `dir` holds now, then yields the paths that were edited, added or removed since the
 * last yield. Call it before loading, so that no edit falls between the two.
 *
 * It polls: file events miss a directory that is yet to be made, links and mounted volumes.
 */
export async function watchPlugins(
  dir: string,
  { signal, intervalMs = 250 }: WatchOptions,
): Promise<AsyncIterable<string[]>> {
  let known = await versionsIn(dir)

  async function changesAfterPause() {
    await sleep(intervalMs)
    const before = known
    known = await versionsIn(dir)
    const paths = [...before.keys(), ...known.keys()]
    return paths.filter((path) => before.get(path) !== known.get(path))
  }

  async function* changes() {
    while (!signal.aborted) {
      const first = await changesAfterPause()
      if (first.length === 0) continue
      // One more pause lets a save, or a copy of several files, finish.
      const rest = await changesAfterPause()
      if (!signal.aborted) yield [...new Set([...first, ...rest])]
    }
  }
  return changes()
}

/** The inode and the change time show a swap that keeps the size and the modification time. */
async function versionsIn(dir: string): Promise<Versions> {
  const versions: Versions = new Map()
  for (const [path, { ino, size, mtimeMs, ctimeMs }] of await pluginFiles(dir)) {
    versions.set(path, `${ino} ${size} ${mtimeMs} ${ctimeMs}`)
  }
  return versions
}
