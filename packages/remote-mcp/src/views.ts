import { type Actor, mayManage } from '@workbench/core'
import { type Standing, statusOf } from './access/status.ts'
import { hasKeyInUrl, keyHeadersOf } from './servers/keys.ts'
import { shownUrl } from './servers/shown-url.ts'
import { hasHeaders } from './servers/store.ts'
import { keysInUrl } from './url-keys.ts'

/** Other parameters stay, since one such as `read_only=true` narrows what the server does. */
function withoutKeysInQuery(url: string): string {
  const { origin, pathname, search } = new URL(url)
  const isSetting = (parameter: string) => keysInUrl(`${origin}/?${parameter}`).length === 0
  const query = search.slice(1).split('&').filter(isSetting).join('&')
  return origin + pathname + (query && `?${query}`)
}

/** A server as a person may see it: never a header's value or the app's secret. */
export function viewOf(actor: Actor, standing: Standing, now: number) {
  const { server, signIn } = standing
  const canManage = mayManage(actor, server)
  return {
    name: server.name,
    url: canManage ? server.url : shownUrl(server.url),
    shownUrl: shownUrl(server.url),
    host: new URL(server.url).host,
    shared: server.owner === 'everyone',
    canManage,
    headerNames: Object.keys(server.headers),
    keyHeaders: keyHeadersOf(server),
    hasKeyInUrl: hasKeyInUrl(server),
    clientId: server.app?.clientId,
    issuer: server.issuer,
    effects: Object.fromEntries(standing.effects),
    revision: server.revision,
    signedInAt: signIn.at,
    status: statusOf(standing, now),
  }
}

/** A server's entry in an agent's configuration, if it gets one. With no `ownUrl`, it is the relay. */
export function configEntryOf({ server, signIn, findings }: Standing, relays: boolean) {
  const { name, url } = server
  const isHeld = signIn.signedIn || hasHeaders(server)
  const isRefused = !isHeld && findings.signInProblem?.code === 'CLIENT_REFUSED'
  const bare = withoutKeysInQuery(url)
  if (isRefused && keysInUrl(bare).length === 0) return { name, ownUrl: bare }
  if (!relays) return undefined
  // A path or a query may hold a key, which must stay in workbench as a header does.
  return isHeld || shownUrl(url) !== url ? { name } : { name, ownUrl: url }
}
