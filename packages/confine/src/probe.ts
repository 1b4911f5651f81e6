import { readdir, readFile } from 'node:fs/promises'
import { text } from 'node:stream/consumers'
import { messageOf } from '@workbench/common'
import { startSandbox, type Tools } from './bubblewrap.ts'
import { statOf } from './files/paths.ts'
import { createFinder, directoriesIn, SYSTEM_PATH } from './files/programs.ts'
import { mountOptions } from './files/view.ts'
import type { Environment } from './types.ts'

const O_CLOEXEC = 0o2000000

/** The programs that make a working sandbox here, or the reason that there is none. */
export async function probe(environment: Environment): Promise<Tools | string> {
  if (process.platform !== 'linux') {
    return 'Confinement needs Linux. On this system a command can only run unconfined.'
  }
  const path = directoriesIn(environment.PATH)
  const bwrap = await createFinder(path, environment)('bwrap')
  if (!bwrap) {
    return 'bubblewrap is not installed. Install it, as with `sudo apt-get install bubblewrap`.'
  }
  // `ip` is in /usr/sbin, which is often not on an ordinary user's PATH.
  const ip = await createFinder([...path, ...SYSTEM_PATH], environment)('ip')
  const tools = { bwrap, ip, inherited: await inheritedDescriptors() }
  const failure = await trySandbox(tools).catch(messageOf)
  return failure === undefined ? tools : `${await adviceForThisSystem()} (${failure})`
}

async function inheritedDescriptors(): Promise<number[]> {
  const found: number[] = []
  for (const fd of await readdir('/proc/self/fdinfo')) {
    const info = await readFile(`/proc/self/fdinfo/${fd}`, 'utf8').catch(() => '')
    const flags = /^flags:\s*(\d+)/m.exec(info)?.[1]
    if (flags && !(Number.parseInt(flags, 8) & O_CLOEXEC)) found.push(Number(fd))
  }
  return found
}

async function trySandbox(tools: Tools) {
  const child = await startSandbox(tools, {
    argv: ['/bin/sh', '-c', ':'],
    env: {},
    home: '/tmp',
    cwd: '/',
    mountOptions: await mountOptions({
      mounts: [],
      own: [],
      runtime: [],
      hidden: [],
      personalHome: '/',
      cwd: '/tmp',
    }),
    files: {},
    ports: [80],
    onSocket: (socket) => socket.close(),
  })
  const [output, { code }] = await Promise.all([text(child.stderr), child.exited])
  return code === 0 ? undefined : output.trim()
}

async function adviceForThisSystem(): Promise<string> {
  const isSet = async (name: string, value: string) =>
    (await readFile(`/proc/sys/${name}`, 'utf8').catch(() => '')).trim() === value
  const seeDocs = 'docs/confinement.md shows how.'

  if ((await statOf('/.dockerenv')) || (await statOf('/run/.containerenv'))) {
    return `This container does not let bubblewrap make a sandbox. Allow it user namespaces: ${seeDocs}`
  }
  if (await isSet('kernel/apparmor_restrict_unprivileged_userns', '1')) {
    return `AppArmor keeps bubblewrap from making a sandbox, as it does on Ubuntu. Add a rule for it: ${seeDocs}`
  }
  if (await isSet('kernel/unprivileged_userns_clone', '0')) {
    return 'User namespaces are turned off. Run `sudo sysctl kernel.unprivileged_userns_clone=1`.'
  }
  if (await isSet('user/max_user_namespaces', '0')) {
    return 'User namespaces are turned off. Run `sudo sysctl user.max_user_namespaces=10000`.'
  }
  return `bubblewrap cannot make a sandbox here. It needs version 0.5 or later, and user namespaces, which a systemd unit can forbid. Allow them: ${seeDocs}`
}
