import { Loaded } from '../../ui/loaded.tsx'
import { RelayAddress } from '../controls.tsx'
import { type LocalServer, useLocalServer } from './server.ts'

function limitsOf({ mounts, allowHosts, secrets }: LocalServer): string {
  const files = mounts.map(
    ({ path, writable }) => `${path} (${writable ? 'writable' : 'read-only'})`,
  )
  const named = [...allowHosts, ...secrets.flatMap(({ hosts }) => hosts)].filter((it) => it !== '*')
  const isOpen = allowHosts.length === 0 || allowHosts.includes('*')
  const hosts = [...(isOpen ? ['public addresses'] : []), ...new Set(named)]
  const list = new Intl.ListFormat('en')
  return `Confined: it sees only ${list.format(['its own code', 'its private home', ...files])}, and reaches only ${list.format(hosts)}.`
}

export function Summary({ name }: { name: string }) {
  return (
    <Loaded query={useLocalServer(name)}>
      {(server) => (
        <div className="grid grid-cols-1 gap-1">
          {server.commandLine && <p className="font-mono">{server.commandLine}</p>}
          {!server.unconfined && <p>{limitsOf(server)}</p>}
          <RelayAddress name={name} />
        </div>
      )}
    </Loaded>
  )
}
