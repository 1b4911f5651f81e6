import type { Effects } from '@workbench/mcp-client'
import type { Effect } from '@workbench/plugin-sdk'
import { type Facts, type ServerStatus, serverStatus } from './health/status.ts'
import { looksLikeSse } from './servers/addresses.ts'
import { hasKeyInUrl, keyHeadersOf, shownUrl } from './servers/keys.ts'
import { hasHeaders } from './servers/server.ts'
import { keysInUrl } from './url-keys.ts'

/** A server as a person may see it: never a header's value or the app's secret. */
export interface ServerView {
  name: string
  /** Whole for someone who manages it, and otherwise the same as `shownUrl`. */
  url: string
  shownUrl: string
  host: string
  shared: boolean
  canManage: boolean
  /** A plugin has its name, so no agent can reach it. */
  hidden: boolean
  headerNames: string[]
  keyHeaders: string[]
  hasKeyInUrl: boolean
  clientId?: string
  issuer?: string
  effects: Record<string, Effect>
  revision: string
  signedInAt?: number
  status: ServerStatus
}

export function viewOf(facts: Facts, effects: Effects, hidden: boolean): ServerView {
  const { server, canManage, account } = facts
  const { spec } = server
  return {
    name: server.name,
    url: canManage ? spec.url : shownUrl(spec.url),
    shownUrl: shownUrl(spec.url),
    host: new URL(spec.url).host,
    shared: server.owner === 'everyone',
    canManage,
    hidden,
    headerNames: Object.keys(spec.headers),
    keyHeaders: keyHeadersOf(spec),
    hasKeyInUrl: hasKeyInUrl(spec),
    clientId: spec.app?.clientId,
    issuer: spec.issuer,
    effects: Object.fromEntries(effects),
    revision: server.revision,
    signedInAt: account?.connectedAt,
    status: serverStatus(facts),
  }
}

/** A server's entry in an agent's configuration. With no `ownUrl`, it points at the relay. */
export interface ConfigEntry {
  name: string
  ownUrl?: string
  /** At `ownUrl` it speaks the old HTTP+SSE transport. */
  isSse?: true
}

export function configEntryOf(facts: Facts, relays: boolean): ConfigEntry | undefined {
  const { name, spec } = facts.server
  const { url = spec.url, isSse = looksLikeSse(url) } = facts.state.place ?? {}
  const holdsSecret = facts.account !== undefined || hasHeaders(spec)
  const isRefused = !holdsSecret && facts.state.signInProblem?.code === 'CLIENT_REFUSED'
  const bare = withoutKeysInQuery(url)
  if (isRefused && keysInUrl(bare).length === 0) {
    return { name, ownUrl: bare, ...(isSse && { isSse }) }
  }
  if (!relays) return undefined
  // A path or a query may hold a key, which must stay in workbench as a header does.
  // Not every client speaks SSE.
  return holdsSecret || shownUrl(url) !== url || isSse ? { name } : { name, ownUrl: url }
}

/** Other parameters stay, since one such as `read_only=true` narrows what the server does. */
function withoutKeysInQuery(url: string): string {
  const { origin, pathname, search } = new URL(url)
  const isSetting = (parameter: string) => keysInUrl(`${origin}/?${parameter}`).length === 0
  const query = search.slice(1).split('&').filter(isSetting).join('&')
  return origin + pathname + (query && `?${query}`)
}
