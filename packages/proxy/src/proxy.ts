import type { RawAccess } from '@workbench/gateway'
import { createCurlDoor } from './curl/door.ts'
import { createCurlSessions } from './curl/sessions.ts'
import { createCloneUrls } from './git/clone-urls.ts'
import { createGitDoor } from './git/door.ts'
import type { ProxyOptions } from './options.ts'
import type { Door } from './stream/exchange.ts'

/** Issues tokens for raw HTTP and Git, and relays the requests that bring them. */
export interface RawProxy extends RawAccess {
  /** Serves `/c/<integration>/<path>`. */
  relayCurl: Door
  /** Serves `/git/<token>/<repository>.git/…`. */
  relayGit: Door
}

export function createProxy(options: ProxyOptions): RawProxy {
  const sessions = createCurlSessions(options)
  const cloneUrls = createCloneUrls(options)
  return {
    curlSession: sessions.start,
    cloneUrl: cloneUrls.create,
    relayCurl: createCurlDoor(options, sessions.tokens),
    relayGit: createGitDoor(options, cloneUrls.tokens),
  }
}
