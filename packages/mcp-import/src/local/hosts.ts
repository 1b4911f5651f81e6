import { isIP } from 'node:net'
import { classifyAddress } from '@workbench/egress'
import { URL_IN_TEXT } from '../keys.ts'
import type { Machine } from '../machine.ts'
import { envNameOf } from '../variables.ts'

const PORTS: Record<string, string> = {
  http: '80',
  https: '443',
  ws: '80',
  wss: '443',
  postgres: '5432',
  postgresql: '5432',
  pg: '5432',
  mysql: '3306',
  mariadb: '3306',
  mongodb: '27017',
  mongo: '27017',
  redis: '6379',
  rediss: '6379',
  bolt: '7687',
  neo4j: '7687',
  amqp: '5672',
}
const HOST_AND_PORT = /^(\[[\da-f:]+\]|[a-z\d][\w.-]*)(?::(\d{1,5}))?$/i
const PRIVATE_NAME =
  /^[^.]+$|\.(localhost|local|localdomain|internal|intranet|lan|corp|home|home\.arpa)$/

/** A value, under the name of its variable or flag. */
export type Named = [name: string, value: string]

interface Address {
  host: string
  port?: string
}

function inUrl(href: string): Address[] {
  const url = URL.parse(href)
  if (!url?.hostname) return []
  return [{ host: url.hostname, port: url.port || PORTS[url.protocol.split(/[+:]/)[0] ?? ''] }]
}

/** Reads `localhost:6379`, and `PGHOST=localhost` with its `PGPORT`. */
function inPair([given, value]: Named, all: Named[]): Address[] {
  const [, host, port] = HOST_AND_PORT.exec(value) ?? []
  if (!host) return []
  const prefix = /^(.*?)(HOST|HOSTNAME|SERVER|ADDR|ADDRESS)$/.exec(envNameOf(given))?.[1]
  // Under another name, `node:20` is more likely an image than a host.
  if (prefix === undefined) return port && /^localhost$|[.[]/.test(host) ? [{ host, port }] : []
  const beside = all.find(([name]) => envNameOf(name) === `${prefix}PORT`)?.[1]
  const usual = PORTS[prefix.split('_')[0]?.toLowerCase() ?? '']
  return [{ host, port: port ?? (/^\d{1,5}$/.test(beside ?? '') ? beside : usual) }]
}

/** A link-local address is left out, since a cloud's metadata service has one. */
const isInside = (address: string) =>
  ['loopback', 'private', 'cgnat'].includes(classifyAddress(address))

async function isPrivate(host: string, pieces: string[], machine?: Machine) {
  const address = host.replace(/^\[|\]$/g, '')
  if (isIP(address)) return isInside(address)
  if (PRIVATE_NAME.test(host)) return true
  // Looking up `${TOKEN}.example.com` would send the token to that domain, before anyone has agreed.
  if (!pieces.some((piece) => piece.toLowerCase().includes(host))) return false
  return ((await machine?.addressesOf(host)) ?? []).some(isInside)
}

/** The private and loopback hosts that a command's values name. */
export async function privateHosts(values: Named[], pieces: string[], machine?: Machine) {
  const named = values.flatMap((pair) => [
    ...(pair[1].match(URL_IN_TEXT) ?? []).flatMap(inUrl),
    ...inPair(pair, values),
  ])
  const [hosts, portless] = [new Set<string>(), new Set<string>()]
  for (const { host: given, port } of named) {
    const host = given.toLowerCase()
    if (!(await isPrivate(host, pieces, machine))) continue
    // Loopback without a port would open everything that listens on this machine.
    if (!port && /^(localhost|127\..*|\[::1\])$/.test(host)) portless.add(host)
    else hosts.add(port ? `${host}:${port}` : host)
  }
  return { hosts: [...hosts], portless: [...portless] }
}
