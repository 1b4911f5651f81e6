export { createLocalServers, type LocalServers } from './local-servers.ts'
export { shownCommand } from './secrets.ts'
export { type CommandSettings, type CommandSpec, isLocal, KIND, type LocalServer } from './spec.ts'
export { removeHomes } from './upstreams.ts'
