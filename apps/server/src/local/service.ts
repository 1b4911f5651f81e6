import { join, resolve } from 'node:path'
import type { Logger } from '@workbench/common'
import { createRunner } from '@workbench/confine'
import type { AuthModes } from '@workbench/connections'
import type { Accounts, Definitions } from '@workbench/core'
import { createLocalServers, type LocalServers } from '@workbench/local-mcp'
import type { ToolChanges } from '@workbench/mcp-client'
import type { Users } from '@workbench/people'
import type { Store } from '@workbench/store'
import { isPostgres, type Settings } from '../config/settings.ts'
import { VERSION } from '../product.ts'
import type { Replicas } from '../replicas/replicas.ts'
import { homesIn } from './homes.ts'

interface Deps {
  settings: Settings
  store: Pick<Store, 'records' | 'changes'>
  users: Users
  definitions: Definitions
  accounts: Accounts
  toolChanges: ToolChanges
  modes: AuthModes
  log: Logger
}

/** What a confined server must not see, even where a mount holds it. */
function ownFilesOf({ DATA_DIR, DATABASE_URL, PLUGINS_DIR }: Settings): string[] {
  const database = isPostgres(DATABASE_URL)
    ? []
    : ['', '-wal', '-shm'].map((it) => DATABASE_URL + it)
  return [DATA_DIR, PLUGINS_DIR, resolve('.env'), ...database]
}

/** Local MCP servers. It registers their driver and their auth mode. A command has no `replicas`. */
export function createLocal(deps: Deps, replicas?: Replicas): LocalServers {
  const { settings, store, users, definitions, accounts, modes, log } = deps
  const runner = createRunner({
    packages: join(settings.DATA_DIR, 'packages'),
    hidden: ownFilesOf(settings),
    environment: process.env,
    egress: { allowHosts: settings.EGRESS_ALLOW_HOSTS, proxy: settings.outboundProxy },
  })
  const local = createLocalServers({
    definitions,
    accounts,
    users,
    runner,
    records: store.records,
    changes: store.changes,
    owners: replicas,
    toolChanges: deps.toolChanges,
    homes: homesIn(settings.DATA_DIR),
    maxProcesses: settings.LOCAL_SERVERS_MAX,
    idleMs: settings.LOCAL_SERVERS_IDLE_SECONDS * 1000,
    timeoutMs: settings.TOOL_TIMEOUT_SECONDS * 1000,
    info: { name: 'workbench', version: VERSION },
    log,
  })
  definitions.register(local.driver)
  modes.secrets = local.mode
  replicas?.keep({ isOpen: local.isRunning, abandon: local.close })

  return {
    ...local,
    async close() {
      await Promise.all([local.close(), runner.close()])
    },
  }
}
