import { constants, type Stats } from 'node:fs'
import { lstat, open, readlink, stat } from 'node:fs/promises'
import { dirname, isAbsolute, join, resolve, sep } from 'node:path'

/** As many as Linux follows. */
const MAX_LINKS = 40

export interface Link {
  path: string
  target: string
}

export interface Trace {
  /** The path with no symbolic link in it. If it does not exist, it ends at the first missing name. */
  real: string
  /** The links that lead there, in order. */
  links: Link[]
  stats: Stats | undefined
}

/** Like `realpath`, but also gives the links on the way, which a sandbox needs too. */
export async function trace(path: string): Promise<Trace> {
  const pending = resolve(path).split(sep)
  const links: Link[] = []
  let real: string = sep
  let stats: Stats | undefined
  for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
    const next = join(real, name)
    stats = await lstat(next).catch(() => undefined)
    if (!stats || links.length > MAX_LINKS) return { real: next, links, stats: undefined }
    if (!stats.isSymbolicLink()) {
      real = next
      continue
    }
    const target = await readlink(next).catch(() => undefined)
    // A running command has just removed or replaced the link.
    if (target === undefined) return { real: next, links, stats: undefined }
    links.push({ path: next, target })
    pending.unshift(...target.split(sep))
    if (isAbsolute(target)) real = sep
  }
  return { real, links, stats }
}

/** Whether `path` is `directory` or lies under it. */
export const isWithin = (path: string, directory: string) =>
  path === directory || path.startsWith(directory === sep ? sep : directory + sep)

/** The directories above `path`, nearest first, without the root. */
export function ancestorsOf(path: string): string[] {
  const parent = dirname(path)
  return parent === dirname(parent) ? [] : [parent, ...ancestorsOf(parent)]
}

export const statOf = (path: string) => stat(path).catch(() => undefined)

/**
 * The start of a regular file, or nothing. A stranger's package may have put a named pipe or a huge
 * file in its place, so this neither waits nor reads to the end.
 */
export async function readStart(path: string, limit = 2 ** 20): Promise<string> {
  const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK).catch(() => undefined)
  try {
    const stats = await file?.stat()
    if (!file || !stats?.isFile()) return ''
    const { buffer, bytesRead } = await file.read(Buffer.alloc(Math.min(limit, stats.size)))
    return buffer.toString('utf8', 0, bytesRead)
  } finally {
    await file?.close()
  }
}
