import { codeOf } from '@workbench/common'
import type { Viewer } from '@workbench/core'
import {
  catalogName,
  createMcpClient,
  type McpClientOptions,
  type McpProvider,
  type Owners,
  routeSessions,
  type SessionHost,
  type Upstream,
} from '@workbench/mcp-client'
import { createHeldSessions, type HeldOptions } from './held-sessions.ts'
import type { EffectOf } from './relay/gate.ts'
import { createSavedSessions } from './saved-sessions.ts'
import type { Server } from './servers/server.ts'
import { serverNotFound } from './servers/servers.ts'
import type { Sender } from './upstream.ts'

const IDLE_MS = 5 * 60_000
/** A direct client keeps its session for as long as it runs, which is often a working day. */
const STATEFUL_IDLE_MS = 8 * 3_600_000

/** One user's account on one server. */
export interface RemoteAccount
  extends Pick<Upstream, 'identity' | 'revision' | 'effects' | 'review' | 'account'> {
  sender: Sender
  /** Whether the server is known to keep state for a session. Only replicas need it. */
  isStateful?: boolean
}

type RemoteUpstream = Upstream & RemoteAccount

/** An upstream as JSON. */
interface Reference extends Viewer {
  name: string
}

export interface RemoteToolsOptions extends McpClientOptions, Omit<HeldOptions, 'isCurrent'> {
  /** Given if replicas reach each other. Only one can hear a session's stream, so that one holds it. */
  owners?: Owners
  /** The server that a user has under a name. */
  usable(userId: string, name: string): Promise<Server | undefined>
  /** It never waits on the server. Rejects with NOT_CONNECTED for an account that the user does not have. */
  accountOf(server: Server, viewer: Viewer): Promise<RemoteAccount>
  /** How long an unused session stays open. */
  idleMs?: number
  /** The same for an agent's session in which the server keeps state. */
  statefulIdleMs?: number
}

/** Remote servers' tools, for the catalogue and for the relay's policy checks. */
export interface RemoteTools {
  providerOf(server: Server): McpProvider
  /** For a tool that is not known, it asks the server. */
  effectOf: EffectOf
  /** It never waits for the server. */
  knownEffectOf: EffectOf
  /** Lists a server now, as after a sign-in, so that the next search has its tools. */
  warm(server: Server, viewer: Viewer): Promise<void>
  /** Whether this process has a session of that person's in which a server keeps state. */
  holdsState(userId: string): boolean
  /** Leaves those sessions to another replica. */
  leave(userId: string): Promise<void>
  close(): Promise<void>
}

const isHeld = (upstream: Upstream) =>
  upstream.agentId !== undefined && (upstream as RemoteUpstream).isStateful === true

const referenceOf = ({ name, userId, account, agentId, offers }: Upstream): Reference => ({
  name,
  userId,
  account,
  agentId,
  offers,
})

export function createRemoteTools(options: RemoteToolsOptions): RemoteTools {
  const { accountOf, usable, idleMs = IDLE_MS, statefulIdleMs = STATEFUL_IDLE_MS } = options
  const { owners, records } = options
  const route =
    owners && routeSessions({ name: 'remote', owners, records, referenceOf, resolve, isHeld })
  const client = createMcpClient({ ...options, route })
  const providers = new WeakMap<Server, McpProvider>()
  const saved = createSavedSessions(records('remote-sessions'), options.now)
  const held = createHeldSessions({ ...options, isCurrent })
  const left = new WeakSet<SessionHost>()
  let isStopping = false

  async function resolve(reference: Reference) {
    const server = await usable(reference.userId, reference.name)
    if (server) return upstreamOf(server, reference)
    throw serverNotFound(reference.name)
  }

  function isCurrent(upstream: Upstream) {
    return resolve(referenceOf(upstream)).then(
      (now) => now.identity === upstream.identity && now.revision === upstream.revision,
      // While the store is down, nothing is known to have changed.
      (error) => !['INTEGRATION_NOT_FOUND', 'NOT_CONNECTED'].includes(codeOf(error) ?? ''),
    )
  }

  async function open(host: SessionHost) {
    held.add(host)
    // The link is loaded on first use, since the SDK's client would add to every start.
    const { openLink } = await import('./client/link.ts')
    const senderOf = () => (host.upstream as RemoteUpstream).sender
    const link = await openLink(host, {
      senderOf,
      saved,
      statefulIdleMs,
      isLeft: () => isStopping || left.has(host),
    })
    if (link.idleMs === statefulIdleMs) held.keep(host)
    return link
  }

  function hasSessionElsewhere(this: Upstream) {
    return saved.isResumable(this)
  }

  async function upstreamOf(server: Server, viewer: Viewer): Promise<RemoteUpstream> {
    const { sender, identity, revision, effects, review, account, isStateful } = await accountOf(
      server,
      viewer,
    )
    const { userId, agentId, offers } = viewer
    const listed = () => sender.observed({ kind: 'listed' })
    const { name } = server
    return {
      name,
      identity,
      userId,
      revision,
      agentId,
      offers,
      effects,
      review,
      account,
      idleMs,
      sender,
      isStateful,
      open,
      hasSessionElsewhere,
      listed,
    }
  }

  function providerOf(server: Server): McpProvider {
    let provider = providers.get(server)
    if (!provider) {
      provider = client.providerOf((viewer) => upstreamOf(server, viewer))
      providers.set(server, provider)
    }
    return provider
  }

  const effectBy =
    (find: 'tool' | 'knownTool'): EffectOf =>
    async (server, viewer, name) => {
      const tool = await providerOf(server)[find](catalogName(server.name, name), viewer)
      return tool?.remoteName === name ? tool : undefined
    }

  return {
    providerOf,
    effectOf: effectBy('tool'),
    knownEffectOf: effectBy('knownTool'),
    warm: (server, viewer) => providerOf(server).warm(viewer),
    holdsState: (userId) => held.keptFor(userId).length > 0,

    async leave(userId) {
      const hosts = held.keptFor(userId)
      for (const host of hosts) left.add(host)
      await Promise.all(hosts.map((host) => host.close()))
    },

    close() {
      isStopping = true
      held.close()
      return client.sessions.close()
    },
  }
}
