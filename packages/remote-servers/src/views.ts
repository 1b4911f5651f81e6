import { type Standing, statusOf } from './access/status.ts'
import { type Actor, mayManage } from './servers/servers.ts'
import { hasHeaders } from './servers/store.ts'

/** A query may hold a key. */
function withoutQuery(url: string): string {
  const { origin, pathname } = new URL(url)
  return origin + pathname
}

/** A server as a person may see it: never a header's value or the app's secret. */
export function viewOf(actor: Actor, standing: Standing, now: number) {
  const { server, signIn } = standing
  const canManage = mayManage(actor, server)
  return {
    name: server.name,
    url: canManage ? server.url : withoutQuery(server.url),
    host: new URL(server.url).host,
    shared: server.userId === undefined,
    canManage,
    headerNames: Object.keys(server.headers),
    clientId: server.app?.clientId,
    issuer: server.issuer,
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
  if (isRefused) return { name, ownUrl: withoutQuery(url) }
  if (!relays) return undefined
  // A query may hold a key, which must stay in workbench as a header does.
  return isHeld || new URL(url).search ? { name } : { name, ownUrl: url }
}
