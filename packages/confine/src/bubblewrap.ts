import type { Socket as UdpSocket } from 'node:dgram'
import type { Server } from 'node:net'
import type { Duplex } from 'node:stream'
import { text } from 'node:stream/consumers'
import { failed } from './errors.ts'
import { GATEWAY_ADDRESS, HOSTNAME, standInFiles } from './files/system.ts'
import { type Extra, spawnTree } from './process-tree.ts'
import { seccompFilter } from './seccomp.ts'
import type { Child } from './types.ts'

/**
 * A socket stays in the network namespace in which it was made. So this script binds the sandbox's
 * ports from inside, hands them to workbench, and exits before the command starts.
 */
const BIND_PORTS = `
const { once } = require('node:events')
const hand = async (socket) => {
  await once(socket, 'listening')
  await new Promise((done) => process.send('socket', socket, done))
}
const main = async () => {
  await hand(require('node:dgram').createSocket('udp4').bind(53, '${GATEWAY_ADDRESS}'))
  for (const port of JSON.parse(process.env.PORTS)) await hand(require('node:net').createServer().listen(port))
  process.once('message', () => process.exit()).send('done')
}
main()`

/** With iproute2, every address is made local, so that a connection to any of them meets those ports. */
const SET_UP = `
if [ -n "$IP" ]; then "$IP" route add local default dev lo; "$IP" -6 route add local default dev lo 2>/dev/null; fi
"$NODE" -e "$BIND_PORTS" </dev/null >&2 && unset IP NODE BIND_PORTS PORTS && exec "$@" 3>&-`

/**
 * The outer sandbox owns the network namespace, and has the capabilities to set it up. The command
 * runs in an inner one, with none. Mapping root into the inner one takes CAP_SETFCAP.
 */
const OUTER = [
  ...['--unshare-user', '--unshare-net', '--uid', '0', '--gid', '0', '--cap-drop', 'ALL'],
  ...['NET_BIND_SERVICE', 'NET_ADMIN', 'SETFCAP'].flatMap((name) => ['--cap-add', `CAP_${name}`]),
  ...['--die-with-parent', '--dev-bind', '/', '/'],
]
const INNER = [
  ...['--unshare-all', '--share-net', '--unshare-user', '--cap-drop', 'ALL'],
  ...['--die-with-parent', '--new-session', '--hostname', HOSTNAME, '--clearenv'],
  ...['--proc', '/proc', '--dev', '/dev'],
]
/** The channel carries the sockets, and `SET_UP` closes it. */
const [CHANNEL_FD, INFO_FD, OPTIONS_FD, FIRST_DATA_FD] = [3, 4, 5, 6]

export interface Tools {
  bwrap: string
  ip: string | undefined
  /** Descriptors that workbench inherited, and that its children would inherit in turn. */
  inherited: number[]
}

export interface Sandbox {
  argv: string[]
  env: Record<string, string>
  home: string
  cwd: string
  mountOptions: string[]
  /** Read-only files, by their paths inside. */
  files: Record<string, string>
  ports: number[]
  /** Gets the DNS socket and each port's listener, before the command starts. */
  onSocket(socket: Server | UdpSocket): void
}

export async function startSandbox(tools: Tools, sandbox: Sandbox): Promise<Child> {
  const { bwrap, ip = '' } = tools
  const [uid, gid] = [process.getuid?.() ?? 0, process.getgid?.() ?? 0]
  const data: (string | Buffer)[] = []
  const fdOf = (content: string | Buffer) => String(FIRST_DATA_FD + data.push(content) - 1)
  const files = Object.entries({ ...standInFiles(sandbox.home, uid, gid), ...sandbox.files })
  const filter = seccompFilter()
  // Other users can read a command line, so the options and the environment go through a pipe.
  const options = [
    ...[...INNER, '--uid', String(uid), '--gid', String(gid), '--info-fd', String(INFO_FD)],
    ...(filter ? ['--seccomp', fdOf(filter)] : []),
    ...sandbox.mountOptions,
    ...files.flatMap(([path, content]) => ['--ro-bind-data', fdOf(content), path]),
    ...['--remount-ro', '/', '--chdir', sandbox.cwd],
    ...Object.entries(sandbox.env).flatMap((pair) => ['--setenv', ...pair]),
  ]
  // The options are parted by NUL, so one inside a value would add options of its own.
  if (options.some((option) => option.includes('\0'))) {
    throw failed('A variable, a secret or a path of the command holds a NUL character.')
  }

  const inner = [bwrap, '--args', String(OPTIONS_FD), '--', ...sandbox.argv]
  const inputs = [`${options.join('\0')}\0`, ...data]
  const extra: Extra[] = ['ipc', 'pipe', ...inputs.map((): Extra => 'pipe')]
  // Node cannot close a descriptor in a child, but it can put a dead pipe in its place.
  const replaced = tools.inherited.filter((fd) => fd >= CHANNEL_FD + extra.length)
  for (const fd of replaced) extra[fd - CHANNEL_FD] = 'pipe'
  const tree = await spawnTree(bwrap, [...OUTER, '--', '/bin/sh', '-c', SET_UP, 'sh', ...inner], {
    env: { IP: ip, NODE: process.execPath, BIND_PORTS, PORTS: JSON.stringify(sandbox.ports) },
    cwd: '/',
    extra: Array.from(extra, (kind) => kind ?? 'ignore'),
    contained: true,
  })
  const pipeAt = (fd: number) => tree.process.stdio[fd] as Duplex
  for (const [index, input] of inputs.entries()) pipeAt(OPTIONS_FD + index).end(input)
  for (const fd of replaced) pipeAt(fd).destroy()
  tree.process.on('message', (_message, socket) => {
    if (socket) sandbox.onSocket(socket as Server | UdpSocket)
    else tree.process.send('exit', () => {})
  })

  // Node discards the output of a process that ends with no reader, and it may say why this one did.
  const keepOutput = () => {}
  const { stdout, stderr } = tree.child
  for (const stream of [stdout, stderr]) stream.on('readable', keepOutput)
  const info = await text(pipeAt(INFO_FD)).catch(() => '')
  for (const stream of [stdout, stderr]) stream.off('readable', keepOutput)
  const group = /"child-pid": *(\d+)/.exec(info)?.[1]
  if (!group) throw failed(`The sandbox could not start: ${(await text(stderr)).trim()}`)
  tree.setGroup(Number(group))
  return tree.child
}
