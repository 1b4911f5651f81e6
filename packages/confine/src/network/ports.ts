/** Ports on which many sites share an address, so that the name in the request picks the site. */
export const WEB_PORTS = [80, 443, 8080, 8443]

/** Well-known services that do not speak HTTP: SSH, mail, LDAP, databases and message queues. */
export const SERVICE_PORTS = [
  22, 25, 143, 389, 465, 587, 636, 993, 1433, 1521, 3306, 5432, 5671, 5672, 6379, 7687, 8883, 9092,
  27017,
]

const WITH_PORT = /(?:[\w\]]:|\bport=)(\d{2,5})(?![\w.:@-])/gi
/** A setting with such a name is an address that the server itself listens on. */
const OWN_ADDRESS = /redirect|callback|listen|bind|public/i
/** Each costs workbench a file descriptor. */
const MAX_MENTIONED = 32

/**
 * The ports to listen on inside a sandbox. Nothing there can catch every port, and the command cannot
 * listen on one that is taken. So these are the listed ports, the usual ones if some host is allowed
 * on any port, and those in the command's own settings.
 */
export function portsFor(
  entries: string[],
  isOpen: boolean,
  settings: [name: string, value: string][],
): number[] {
  const portOf = (entry: string) => /:(\d+)$/.exec(entry)?.[1] ?? []
  const hasAnyPort = isOpen || entries.some((entry) => portOf(entry).length === 0)
  const names = settings.map(([name]) => name.toLowerCase())
  const mentioned = settings.flatMap(([name, value]) => {
    if (OWN_ADDRESS.test(name) || (value.startsWith('-') && OWN_ADDRESS.test(value))) return []
    // As with PGHOST and PGPORT. A PORT with no prefix is the server's own.
    const isPeerPort =
      /\wport$|\w-port$/i.test(name) && names.includes(name.toLowerCase().replace(/port$/, 'host'))
    return isPeerPort ? [value] : [...value.matchAll(WITH_PORT)].map((match) => match[1])
  })
  const ports = [
    80,
    443,
    ...entries.flatMap(portOf),
    ...(hasAnyPort ? [8443, ...SERVICE_PORTS] : []),
    ...mentioned.slice(0, MAX_MENTIONED),
  ].map(Number)
  return [...new Set(ports)].filter((port) => Number.isInteger(port) && port > 0 && port < 65_536)
}
