import { readdir } from 'node:fs/promises'
import type { Link } from './paths.ts'

export const SYSTEM_DIRECTORIES = [
  '/usr',
  '/bin',
  '/sbin',
  '/lib',
  '/lib32',
  '/lib64',
  '/nix/store',
]

/** npm's global settings, which can hold a token, lie under its install prefix. */
export const SYSTEM_SECRETS = ['/usr/etc/npmrc', '/usr/local/etc/npmrc']

const ETC =
  /^(alternatives|chromium(\.d)?|crypto-policies|fonts|java(-.*)?|ld\.so\..*|ld-musl.*|localtime|mime\.types|os-release|protocols|python3.*|services|terminfo|timezone)$/
const OTHERS = [
  '/etc/ssl/openssl.cnf',
  '/etc/pki/tls/openssl.cnf',
  '/etc/ssl/certs/java',
  '/sys/devices/system/cpu',
]

/** What every sandbox may read. Some of it may not exist. */
export async function systemPaths(): Promise<string[]> {
  const etc = (await readdir('/etc')).filter((name) => ETC.test(name))
  return [...SYSTEM_DIRECTORIES, ...OTHERS, ...etc.map((name) => `/etc/${name}`)]
}

export const HOSTNAME = 'workbench'
/** Where a sandbox finds its DNS server and its HTTP proxy. */
export const GATEWAY_ADDRESS = '127.0.0.53'
export const CA_BUNDLE = '/.workbench/ca-bundle.pem'
export const EXTRA_CAS = '/.workbench/extra-cas.pem'

/** Where each family of Linux keeps its bundle of trusted certificates. */
export const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/pki/tls/cert.pem',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
]
export const BUNDLE_LINKS: Link[] = SYSTEM_BUNDLES.map((path) => ({ path, target: CA_BUNDLE }))

/** Files that stand in for the host's, which would list its people and its network. */
export function standInFiles(home: string, uid: number, gid: number): Record<string, string> {
  return {
    '/etc/passwd': `workbench:x:${uid}:${gid}::${home}:/bin/sh\n`,
    '/etc/group': `workbench:x:${gid}:\n`,
    '/etc/hosts': `127.0.0.1 localhost ${HOSTNAME}\n::1 localhost\n`,
    '/etc/nsswitch.conf': 'passwd: files\ngroup: files\nhosts: files dns\n',
    '/etc/resolv.conf': `nameserver ${GATEWAY_ADDRESS}\n`,
  }
}
