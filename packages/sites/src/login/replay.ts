import {
  cookieFetch,
  type Jar,
  memoryJar,
  probeSession,
  siteCookies,
  toBrowserCookie,
} from '@workbench/auth-cookie'
import { type Fetch, readAtMost } from '@workbench/common'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { BrowserContext } from 'playwright-core'
import type { Candidate, Reply, Sample, Session } from './infer/probe.ts'

const REPLY_MS = 5000
/** For all of one round's requests, so that a slow site does not keep the person waiting. */
const ROUND_MS = 15_000
/** A probe's reply is searched no further than this. */
const MAX_BYTES = 2 ** 20

export interface Replay {
  /** An address that gives no answer, or a large one, is left out. */
  sample(candidates: Candidate[]): Promise<Sample[]>
  /** Whether the rule, run as a tool's call runs it, accepts the session and refuses a visitor. */
  verify(session: Session): Promise<boolean>
}

interface Options {
  context: BrowserContext
  /** The site's hosts and its storage token. */
  auth: CookieConfig
  token?: string
  fetch: Fetch
}

/** Repeats GETs outside the browser, since that is how tools will send them. */
export function createReplay({ context, auth, token, fetch }: Options): Replay {
  const { origin } = new URL(auth.loginUrl)
  const route = { fetch, origins: [origin] }
  // A site may rotate its cookie on any request, and the window must stay logged in.
  const jar = {
    read: async () => siteCookies(auth, await context.cookies(), Date.now(), token),
    async write(changes) {
      const each = changes.map((it) =>
        toBrowserCookie({ ...it, expiresAt: it.expiresAt === 0 ? 1000 : it.expiresAt }),
      )
      await Promise.allSettled(each.map((it) => context.addCookies([it])))
    },
  } satisfies Jar

  async function get(path: string, from: Jar): Promise<Reply> {
    const url = new URL(path, origin)
    const send = cookieFetch({ ...route, site: auth, jar: from })
    const { status, headers, body } = await send(url, { signal: AbortSignal.timeout(REPLY_MS) })
    const bytes = await readAtMost(body, MAX_BYTES, () => new Error('The reply is too large.'))
    const location = headers.has('location')
      ? URL.parse(headers.get('location') ?? '', url.href)
      : null
    return { status, location: location?.pathname, body: bytes.toString() }
  }

  return {
    async sample(candidates) {
      const samples: Sample[] = []
      const deadline = Date.now() + ROUND_MS
      for (const candidate of candidates) {
        if (Date.now() > deadline) break
        const { path } = candidate
        const both = await Promise.all([get(path, jar), get(path, memoryJar([]))]).catch(() => [])
        const [inside, outside] = both
        if (inside && outside) samples.push({ ...candidate, inside, outside })
      }
      return samples
    },

    async verify(session) {
      const options = {
        ...route,
        site: { ...auth, session },
        signal: AbortSignal.timeout(REPLY_MS),
      }
      const cookies = await jar.read()
      const [inside, outside] = await Promise.all(
        [cookies, []].map((it) => probeSession({ ...options, cookies: it }).catch(() => undefined)),
      )
      if (inside?.state !== 'alive') return false
      await jar.write(inside.cookies.filter((it) => !cookies.includes(it)))
      return outside?.state === 'dead'
    },
  }
}
