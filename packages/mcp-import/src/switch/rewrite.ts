import { existsSync } from 'node:fs'
import {
  access,
  chmod,
  chown,
  constants,
  mkdir,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import { codeOf, randomId } from '@workbench/common'
import { ancestors } from '../machine.ts'

const inRepository = (path: string) => ancestors(path).some((it) => existsSync(join(it, '.git')))

/** Whether Git could commit a file, or the file that it links to. */
export const mayBeCommitted = async (path: string) =>
  inRepository(dirname(path)) || inRepository(dirname(await realpath(path)))

/**
 * A backup holds the keys that the file held, and no .gitignore names it. So in a repository it
 * goes to `elsewhere`, and not beside the file.
 */
async function backUp(path: string, bytes: Buffer, elsewhere: string) {
  const directory = inRepository(await realpath(dirname(path))) ? elsewhere : dirname(path)
  await mkdir(directory, { recursive: true, mode: 0o700 })
  const mode = (await stat(path)).mode & 0o600
  for (let count = 1; ; count++) {
    const backup = join(
      directory,
      `${basename(path)}.before-workbench${count > 1 ? `-${count}` : ''}`,
    )
    try {
      await writeFile(backup, bytes, { flag: 'wx', mode, flush: true })
      return backup
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error
    }
  }
}

/** Replaces a file's text in one step, with its mode, owner and any link to it kept. Gives the backup's path. */
export async function rewrite(path: string, before: Buffer, after: string, elsewhere: string) {
  // A rename would replace even a file that its owner has made read-only.
  await access(path, constants.W_OK)
  const backup = await backUp(path, before, elsewhere)
  const real = await realpath(path)
  const { mode, uid, gid } = await stat(real)
  const draft = `${real}.${randomId('draft')}`
  try {
    await writeFile(draft, after, { flag: 'wx', mode: 0o600, flush: true })
    await chown(draft, uid, gid)
    await chmod(draft, mode)
    await rename(draft, real)
  } finally {
    await rm(draft, { force: true })
  }
  return backup
}
