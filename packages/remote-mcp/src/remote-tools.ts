import { codeOf } from '@workbench/common'
import type { Viewer } from '@workbench/core'
import {
  catalogName,
  createMcpClient,
  type McpClientOptions,
  type McpProvider,
  type SessionHost,
  type Upstream,
} from '@workbench/mcp-client'
import { createHeldSessions, type HeldOptions } from './held-sessions.ts'
import type { EffectOf } from './relay/gate.ts'
import { createSavedSessions } from './saved-sessions.ts'
import type { Server } from './servers/server.ts'
import type { Sender } from './upstream.ts'

const IDLE_MS = 5 * 60_000
/** A direct client keeps its session for as long as it runs, which is often a working day. */
const STATEFUL_IDLE_MS = 8 * 3_600_000

/** One user's account on one server. */
export interface RemoteAccount
  extends Pick<Upstream, 'identity' | 'revision' | 'effects' | 'review' | 'account'> {
  sender: Sender
}

type RemoteUpstream = Upstream & RemoteAccount & { viewer: Viewer }

export interface RemoteToolsOptions extends McpClientOptions, Omit<HeldOptions, 'isCurrent'> {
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
  close(): Promise<void>
}

export function createRemoteTools(options: RemoteToolsOptions): RemoteTools {
  const { accountOf, usable, idleMs = IDLE_MS, statefulIdleMs = STATEFUL_IDLE_MS } = options
  const client = createMcpClient(options)
  const providers = new WeakMap<Server, McpProvider>()
  const saved = createSavedSessions(options.records('remote-sessions'), options.now)
  const held = createHeldSessions({ ...options, isCurrent })
  let isStopping = false

  async function isCurrent(upstream: Upstream) {
    const { userId, name, viewer, identity, revision } = upstream as RemoteUpstream
    const server = await usable(userId, name)
    const now = await (server && accountOf(server, viewer))?.catch((error) => {
      if (codeOf(error) !== 'NOT_CONNECTED') throw error
    })
    return now?.identity === identity && now.revision === revision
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
      isStopping: () => isStopping,
    })
    if (link.idleMs === statefulIdleMs) held.keep(host)
    return link
  }

  function hasSessionElsewhere(this: Upstream) {
    return saved.isResumable(this)
  }

  async function upstreamOf(server: Server, viewer: Viewer): Promise<RemoteUpstream> {
    const { sender, identity, revision, effects, review, account } = await accountOf(server, viewer)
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
      viewer,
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
    close() {
      isStopping = true
      held.close()
      return client.sessions.close()
    },
  }
}
