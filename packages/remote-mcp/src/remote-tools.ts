import type { Viewer } from '@workbench/core'
import {
  catalogName,
  createMcpClient,
  type McpClientOptions,
  type McpProvider,
  type SessionHost,
  type Upstream,
} from '@workbench/mcp-client'
import type { EffectOf } from './relay/gate.ts'
import type { Server } from './servers/server.ts'
import type { Sender } from './upstream.ts'

const IDLE_MS = 5 * 60_000

/** One user's account on one server. */
export interface RemoteAccount
  extends Pick<Upstream, 'identity' | 'revision' | 'effects' | 'review' | 'account'> {
  sender: Sender
}

type RemoteUpstream = Upstream & RemoteAccount

export interface RemoteToolsOptions extends McpClientOptions {
  /** It never waits on the server. Rejects with NOT_CONNECTED for an account that the user does not have. */
  accountOf(server: Server, viewer: Viewer): Promise<RemoteAccount>
  /** How long an unused session stays open. */
  idleMs?: number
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

/** The link is loaded on first use, since the SDK's client would add to every start. */
const open = async (host: SessionHost) =>
  (await import('./client/link.ts')).openLink(host, () => (host.upstream as RemoteUpstream).sender)

export function createRemoteTools(options: RemoteToolsOptions): RemoteTools {
  const { accountOf, idleMs = IDLE_MS } = options
  const client = createMcpClient(options)
  const providers = new WeakMap<Server, McpProvider>()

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
      open,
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
    close: () => client.sessions.close(),
  }
}
