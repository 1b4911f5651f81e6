import { lookup } from 'node:dns/promises'
import { once } from 'node:events'
import { connect, isIP, type Socket } from 'node:net'

/** The IP addresses of a name. */
export type Resolve = (host: string) => Promise<string[]>

/** A TCP socket, connected to one of `addresses`. It must not look `host` up again. */
export type Dial = (target: { host: string; port: number; addresses: string[] }) => Promise<Socket>

export const CONNECT_TIMEOUT_MS = 10_000

/** Node gives an address up after 250 ms, too soon for a distant server. */
const ATTEMPT_TIMEOUT_MS = 2000

export const systemResolve: Resolve = async (host) => {
  const answers = await lookup(host, { all: true })
  return answers.map(({ address }) => address)
}

export const systemDial: Dial = async ({ host, port, addresses }) => {
  const answers = addresses.map((address) => ({ address, family: isIP(address) }))
  const socket = connect({
    host,
    port,
    lookup: (_host, _options, done) => process.nextTick(done, null, answers),
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ATTEMPT_TIMEOUT_MS,
    noDelay: true,
    keepAlive: true,
    keepAliveInitialDelay: 60_000,
  })
  const timeout = setTimeout(() => {
    socket.destroy(Object.assign(new Error('connecting timed out'), { code: 'ETIMEDOUT' }))
  }, CONNECT_TIMEOUT_MS)
  await once(socket, 'connect').finally(() => clearTimeout(timeout))
  return socket
}
