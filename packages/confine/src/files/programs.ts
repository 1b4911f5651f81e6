import { execFile } from 'node:child_process'
import { access, constants } from 'node:fs/promises'
import { homedir } from 'node:os'
import { basename, delimiter, dirname, isAbsolute, join, resolve } from 'node:path'
import { promisify } from 'node:util'
import type { Environment } from '../types.ts'
import { statOf } from './paths.ts'

export const SYSTEM_PATH = [
  '/usr/local/sbin',
  '/usr/local/bin',
  '/usr/sbin',
  '/usr/bin',
  '/sbin',
  '/bin',
]

const SHIMS = /\/\.?(?:(pyenv|rbenv|nodenv|asdf|mise)\/shims|(volta)\/bin)$/
const SHIM_TIMEOUT_MS = 10_000

/** The path of the program with this name or path, if there is one that may be run. */
export type FindProgram = (name: string) => Promise<string | undefined>

/** The absolute directories in some values of `PATH`, each once. */
export function directoriesIn(...paths: (string | undefined)[]): string[] {
  return [...new Set(paths.join(delimiter).split(delimiter).filter(isAbsolute))]
}

export function createFinder(
  directories: string[],
  environment: Environment,
  cwd = '/',
): FindProgram {
  const home = environment.HOME || homedir()
  const ownPath = directoriesIn(environment.PATH).map((directory) => resolve(directory))

  /**
   * The manager runs outside the sandbox, and a package can lay out files that look like one's.
   * So shims count only on workbench's own PATH, or where managers install in the person's home.
   */
  function managerOf(directory: string) {
    const match = SHIMS.exec(directory)
    const usualPlaces = [resolve(home), resolve(home, '.local/share')]
    const isOwn =
      ownPath.includes(directory) || usualPlaces.includes(directory.slice(0, match?.index))
    return isOwn ? match?.slice(1).find(Boolean) : undefined
  }

  /**
   * A version manager's shim reads its settings from the person's home, which the command does not
   * have. So the manager is asked here which program the shim stands for.
   */
  async function pastShim(path: string) {
    const manager = managerOf(dirname(path))
    if (!manager || manager === basename(path)) return path
    const own = join(path, '../../bin', manager)
    const options = { env: environment, cwd: '/', timeout: SHIM_TIMEOUT_MS }
    const asked = (await isProgram(own)) ? own : manager
    return promisify(execFile)(asked, ['which', basename(path)], options).then(
      ({ stdout }) => stdout.trim(),
      () => undefined,
    )
  }

  return async (name) => {
    const isPath = basename(name) !== name
    const file = process.platform === 'win32' && !/\.exe$/i.test(name) ? `${name}.exe` : name
    for (const directory of isPath ? [cwd] : directories) {
      const path = resolve(directory, file)
      const found = (await isProgram(path)) && (await pastShim(path))
      if (found) return found
    }
    return undefined
  }
}

async function isProgram(path: string) {
  if (!(await statOf(path))?.isFile()) return false
  return access(path, constants.X_OK).then(
    () => true,
    () => false,
  )
}
