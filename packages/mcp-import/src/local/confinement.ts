import { basename } from 'node:path'
import type { Machine } from '../machine.ts'
import { programOf, scriptAt } from '../read/command-line.ts'
import type { LocalCommand } from './command.ts'
import { privateHosts } from './hosts.ts'
import { isBroad, isScript, mountFor, type NeededMount, withoutCovered } from './paths.ts'

/** Each talks to a service or a machine on the person's behalf, with access that no sandbox has. */
const NEEDS_THE_MACHINE = /^(docker|docker-compose|podman|nerdctl|ssh|sudo|wsl|osascript|flatpak)$/
/** Whoever can use one of these sockets can do as much as those programs. */
const POWERFUL_SOCKET = /SSH_AUTH_SOCK|DOCKER_HOST|(docker|podman|containerd)\.sock/

/** What a command needs in order to work in a sandbox. */
export interface Confinement {
  mounts: NeededMount[]
  allowHosts: string[]
  /** Why it may still not work as it did. */
  doubts: string[]
}

function mountsOf({ cwd, paths }: LocalCommand, machine?: Machine): NeededMount[] {
  const mounts = paths.map(([name, path]) =>
    name === 'PATH' ? undefined : mountFor(name, path, machine),
  )
  if (cwd && !isBroad(cwd, machine)) mounts.unshift({ path: cwd, writable: true })
  return withoutCovered(mounts.filter((mount) => mount !== undefined))
}

/** What well-known servers take from the person's machine without naming it. */
function unnamedNeed({ command, args, env, paths }: LocalCommand): string | undefined {
  const runs = (name: RegExp) => [command, ...args].some((word) => name.test(word))
  if (runs(/server-memory\b/) && !env.MEMORY_FILE_PATH) {
    return 'It starts with an empty graph. To keep yours, name its file in MEMORY_FILE_PATH.'
  }
  if (runs(/server-filesystem\b/) && paths.every(([, path]) => isScript(path))) {
    return "It names no directory, and workbench does not pass on an agent's. Add yours as arguments and mounts."
  }
  if (
    runs(
      /@playwright\/mcp|(playwright|puppeteer|chrome-devtools)-mcp|server-(playwright|puppeteer)/,
    )
  ) {
    return 'It drives a browser, and a sandbox hides your browser, your screen and localhost.'
  }
  return undefined
}

/** Gives the reason instead, for a command that cannot work confined. */
export async function confine(
  local: LocalCommand,
  machine?: Machine,
): Promise<Confinement | string> {
  const program = programOf(local.command)
  if (NEEDS_THE_MACHINE.test(program)) return `It runs ${program}, which cannot work in a sandbox.`

  if (local.values.some((pair) => POWERFUL_SOCKET.test(pair.join(' ')))) {
    return "It uses Docker's or SSH's socket, which would lead out of a sandbox."
  }

  const mounts = mountsOf(local, machine)
  const alone = mounts.filter(({ isAlone }) => isAlone).map(({ path }) => path)
  // server-memory saves by renaming a new file over the old one, which a mount of one file refuses.
  const memory = local.env.MEMORY_FILE_PATH
  if (memory && alone.includes(memory)) {
    return `To save ${basename(memory)} it needs that file's whole directory, which holds much else. Move the file into a directory of its own.`
  }

  const { hosts, portless } = await privateHosts(local.values, local.pieces, machine)
  const doubts = [
    ...alone.map(
      (path) =>
        `It sees ${path} but not its directory. If it cannot save, move that file into a directory of its own.`,
    ),
    ...portless.map((host) => `It names ${host} with no port, so add that to its allowed hosts.`),
  ]
  const need = unnamedNeed(local)
  if (need) doubts.push(need)
  if (scriptAt(local) >= 0) doubts.push('Add a mount for each path that its shell script uses.')
  return { mounts, allowHosts: hosts.length > 0 ? ['*', ...hosts] : [], doubts }
}
