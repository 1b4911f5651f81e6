import { execFile } from 'node:child_process'
import { rm } from 'node:fs/promises'
import { promisify } from 'node:util'
import { statOf } from './paths.ts'

const REMOVE = 'rm -rf -- "$0" 2>/dev/null || { chmod -R u+rwX -- "$0"; rm -rf -- "$0"; }'

/**
 * Deletes a directory that a command has written in. Node's `rm` fails on a read-only directory, as
 * in Go's module cache, and on a very deep one. It could also follow a link that a running command
 * swaps in. So on Linux the system's own programs do the work.
 */
export async function removeTree(path: string): Promise<void> {
  if (process.platform !== 'linux') return rm(path, { recursive: true, force: true, maxRetries: 3 })
  if (await statOf(path)) await promisify(execFile)('/bin/sh', ['-c', REMOVE, path])
}
