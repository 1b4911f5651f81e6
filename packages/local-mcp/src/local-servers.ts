import { basename } from 'node:path'
import { type ChangeFeed, CodedError, codeOf, messageOf } from '@workbench/common'
import type { Runner } from '@workbench/confine'
import type { AuthMode } from '@workbench/connections'
import {
  type Accounts,
  type Definitions,
  type Driver,
  healthOf,
  type Provider,
  type Viewer,
} from '@workbench/core'
import {
  createMcpClient,
  createServerStates,
  type McpClientOptions,
  type Owners,
  routeSessions,
  type ToolChanges,
  type Upstream,
} from '@workbench/mcp-client'
import type { ProcessState } from './process/process.ts'
import {
  createSupervisor,
  type LastRun,
  type LocalUpstream,
  retryAtOf,
  upstreamOf,
} from './process/supervisor.ts'
import { authOf, secretsMode } from './secrets.ts'
import { addressOf, type CommandSpec, isLocal, KIND, type LocalServer, parseSpec } from './spec.ts'
import { createUpstreams, removeHomes, type UpstreamOptions } from './upstreams.ts'

const FIRST_WAIT_MS = 5000
const MAX_START_MS = 30_000
/** How late a process may learn that its server or its secrets were changed by another process. */
const CHECK_EVERY_MS = 2000

export interface LocalServersOptions
  extends Pick<McpClientOptions, 'records' | 'info' | 'log'>,
    Pick<UpstreamOptions, 'homes' | 'idleMs'> {
  definitions: Pick<Definitions, 'byId'>
  accounts: Pick<Accounts, 'find'>
  users: {
    list(): Promise<{ id: string }[]>
    get(id: string): Promise<{ suspended: boolean } | undefined>
  }
  toolChanges: Pick<ToolChanges, 'of' | 'forget'>
  runner: Runner
  maxProcesses: number
  /** A call's deadline. A start must fail sooner, so that the error can say why. */
  timeoutMs: number
  /** Without it, this process runs every command itself. */
  owners?: Owners
  changes?: ChangeFeed
}

export interface ProcessView {
  /** `*` for one that serves all of the person's agents. Absent for one that only lists. */
  agentId?: string
  account?: string
  state: ProcessState
  startedAt: number
  progress?: string
  log: string
}

/** What one person's processes of a server are doing, and how the latest one ended. */
export interface Activity {
  processes: ProcessView[]
  last?: Pick<LastRun, 'endedAt' | 'log' | 'error' | 'failures'> & { retryAt: number }
}

/** The driver and the auth mode of local servers, and what their own routes and commands need. */
export interface LocalServers {
  driver: Driver<CommandSpec>
  mode: AuthMode
  /** Why a server can be added only unconfined, if that is so. */
  whyNotConfined(): Promise<string | undefined>
  /** Fetches an `npx` or `uvx` package now, so that the first call need not. */
  fetchPackage(spec: CommandSpec, onProgress: (line: string) => void): Promise<void>
  activity(userId: string, server: LocalServer): Promise<Activity>
  /** Stops the person's processes of a server, and lets the next one start at once. */
  stop(userId: string, server: LocalServer): Promise<void>
  /** Whether a process of that person runs here. */
  isRunning(userId: string): boolean
  /** Stops the processes that run here: that person's, or all. */
  close(userId?: string): Promise<void>
}

type Subject = { userId: string; serverId: string }
type Reference = Viewer & Subject

export function createLocalServers(options: LocalServersOptions): LocalServers {
  const { definitions, users, runner, homes, owners, timeoutMs, records } = options
  const startMs = Math.min(MAX_START_MS, timeoutMs / 2)
  const lastRuns = createServerStates<LastRun>(records('local-runs'), options)
  const supervisor = createSupervisor({ ...options, lastRuns, startMs })
  let checks: NodeJS.Timeout | undefined
  const upstreamFor = createUpstreams({
    ...options,
    open(host) {
      checks ??= setInterval(stopOutdated, CHECK_EVERY_MS).unref()
      return supervisor.open(host)
    },
  })

  function referenceOf(upstream: Upstream): Reference {
    const { userId, account, agentId, offers, server } = upstream as LocalUpstream
    return { userId, account, agentId, offers, serverId: server.id }
  }

  async function resolve(reference: Reference) {
    const server = await definitions.byId(reference.userId, reference.serverId)
    if (server && isLocal(server)) return upstreamFor(server as LocalServer, reference)
    throw new CodedError('INTEGRATION_NOT_FOUND', 'The server has been removed or changed.')
  }

  const client = createMcpClient({
    ...options,
    firstWaitMs: Math.min(FIRST_WAIT_MS, startMs),
    route: owners && routeSessions({ name: 'local', owners, records, referenceOf, resolve }),
  })
  const { sessions } = client

  async function stopOutdated() {
    for (const process of [...supervisor.running]) {
      const upstream = upstreamOf(process)
      const now = Promise.all([resolve(referenceOf(upstream)), users.get(upstream.userId)])
      const isCurrent = await now.then(
        ([{ revision }, user]) => revision === upstream.revision && user?.suspended === false,
        // While the database is away, nothing can have been changed in it.
        (error) => codeOf(error)?.startsWith('STORE_'),
      )
      if (!isCurrent) void process.host.close()
    }
    if (supervisor.running.size > 0) return
    clearInterval(checks)
    checks = undefined
  }

  const isOf =
    ({ userId, serverId }: Partial<Subject>) =>
    (upstream: Upstream) =>
      (!userId || upstream.userId === userId) &&
      (!serverId || (upstream as LocalUpstream).server.id === serverId)

  const atOwner = <Output>(name: string, work: (subject: Subject) => Promise<Output>) =>
    owners?.atOwner(`local.${name}`, work, { readOnly: true }) ?? work

  const stop = atOwner('stop', (subject) => sessions.close(isOf(subject)))
  const processesOf = atOwner('processes', async (subject) =>
    [...supervisor.running]
      .filter((process) => isOf(subject)(upstreamOf(process)))
      .map((process): ProcessView => {
        const { agentId, account } = upstreamOf(process)
        const { state, startedAt, progress } = process
        return { agentId, account, state, startedAt, progress, log: process.log.end() }
      }),
  )

  /** A lookup has no call that progress could keep alive, so it ends before its deadline would. */
  function unlessFetching<T>(server: LocalServer, { userId }: Viewer, lookup: Promise<T>) {
    async function refuseIfFetching() {
      const all = await processesOf({ userId, serverId: server.id })
      const fetching = all.find(({ state }) => state === 'fetching')
      if (!fetching) return
      const message = `The package of ${server.name} is still being fetched (${fetching.progress}). Try again in a minute.`
      throw new CodedError('SERVER_FAILED', message)
    }
    return new Promise<T>((resolve, reject) => {
      const timer = setTimeout(() => refuseIfFetching().catch(reject), startMs)
      lookup.then(resolve, reject).finally(() => clearTimeout(timer))
    })
  }

  function open(server: LocalServer): Provider {
    const provider = client.providerOf((viewer) => upstreamFor(server, viewer))
    return {
      ...provider,

      tools: async (viewer) => {
        try {
          return await provider.tools(viewer)
        } catch (error) {
          return { tools: [], incomplete: whyUnlisted(server, error) }
        }
      },

      tool: (name, viewer) => unlessFetching(server, viewer, provider.tool(name, viewer)),

      mcp: {
        ...provider.mcp,
        offer: (viewer) =>
          provider.mcp.offer(viewer).catch((error) => {
            const incomplete = whyUnlisted(server, error)
            return { prompts: [], resources: [], resourceTemplates: [], incomplete }
          }),
      },

      // A check starts no process while nothing is known to be wrong.
      async check(viewer) {
        const { failedToStart } = await lastRuns.get({ userId: viewer.userId, server })
        if (!failedToStart) return
        await provider.warm(viewer).catch((error) => whyUnlisted(server, error))
        await supervisor.settled()
      },

      async status({ userId }, accounts) {
        const health = healthOf(server, accounts)
        const last = await lastRuns.get({ userId, server })
        const isNewer = accounts.some(({ connectedAt }) => connectedAt > (last.endedAt ?? 0))
        if (health.state !== 'connected' || !last.failedToStart || isNewer) return { health }
        const problem = { code: 'SERVER_FAILED', message: last.error ?? '' }
        return { health: { state: 'unreachable', problem } }
      },
    }
  }

  const driver: Driver<CommandSpec> = {
    kind: KIND,
    mayBeShared: true,
    parse: (input, actor, before) => parseSpec(runner, input, actor, before),
    addressOf,
    open,

    describe: (spec) => ({
      version: 'local',
      description: `An MCP server that workbench starts with ${basename(spec.command)}.`,
      categories: ['local server'],
      auth: authOf(spec),
    }),

    async forget(server, next) {
      await sessions.close(isOf({ serverId: server.id }))
      await Promise.all([supervisor.settled(), options.toolChanges.forget(server, next)])
      const people = server.owner === 'everyone' ? await users.list() : [{ id: server.owner.user }]
      for (const { id } of people) {
        await lastRuns.delete({ userId: id, server })
        if (!next) await removeHomes(homes, id, server.spec)
      }
    },
  }

  return {
    driver,
    mode: secretsMode(({ id }, { ownerId, account }) => {
      const isTheirs = isOf({ userId: ownerId, serverId: id })
      return sessions.close((it) => isTheirs(it) && (it as LocalUpstream).account === account)
    }),

    whyNotConfined: runner.whyNotConfined,
    fetchPackage: (spec, onProgress) =>
      runner.fetchPackage({ ...spec, confined: !spec.unconfined }, { onProgress }),

    async activity(userId, server) {
      const processes = await processesOf({ userId, serverId: server.id })
      await supervisor.settled()
      const run = await lastRuns.get({ userId, server })
      const { endedAt, log, error, failures } = run
      const last = { endedAt, log, error, failures, retryAt: retryAtOf(run) }
      return { processes, last: endedAt ? last : undefined }
    },

    async stop(userId, server) {
      await stop({ userId, serverId: server.id })
      await supervisor.settled()
      await lastRuns.update({ userId, server }, { failures: 0 })
    },

    isRunning: (userId) => [...supervisor.running].some((it) => upstreamOf(it).userId === userId),

    async close(userId) {
      await sessions.close(isOf({ userId }))
      await supervisor.settled()
    },
  }
}

/** A server that cannot be started for this person must not fail a search of all the others. */
function whyUnlisted({ name }: LocalServer, error: unknown) {
  const code = codeOf(error)
  if (code === 'NOT_ALLOWED') return { code, message: messageOf(error) }
  if (code !== 'NOT_CONNECTED') throw error
  const message = `${name} starts with the user's own secrets, so its tools are not known yet. Call connect for ${name}, then try again.`
  return { code, message }
}
