import { createCurlDoor } from './curl/door.ts'
import { createCurlSessions } from './curl/sessions.ts'
import { createCloneUrls } from './git/clone-urls.ts'
import { createGitDoor } from './git/door.ts'
import type { ProxyOptions } from './options.ts'

export type RawProxy = ReturnType<typeof createProxy>

export function createProxy(options: ProxyOptions) {
  const sessions = createCurlSessions(options)
  const cloneUrls = createCloneUrls(options)
  return {
    curlSession: sessions.start,
    cloneUrl: cloneUrls.create,
    /** Serves `/c/<integration>/<path>`. */
    relayCurl: createCurlDoor(options, sessions.tokens),
    /** Serves `/git/<token>/<repository>.git/…`. */
    relayGit: createGitDoor(options, cloneUrls.tokens),
  }
}
