import { whyNotLoaded } from '@workbench/common'
import type { Page, Request, Response } from 'playwright-core'

/** How a request ended: with a status, or with a network error in words. */
export interface Answer {
  host: string
  status?: number
  error?: string
}

export const isDown = ({ status = 0 }: Answer) => status >= 500 || status === 408 || status === 429

/** The requests that can carry a login: the main frame's pages, and what its scripts post. */
export interface Traffic {
  /** How many have begun. */
  count: number
  /** The page that is showing. */
  page?: Answer
  /** The latest post by a script of that page, and its place in `count`. */
  post?: Answer & { number: number }
  /** When the last one ended. Nothing while one is under way. */
  quietSince(): number | undefined
}

export function watchTraffic(page: Page, signal: AbortSignal): Traffic {
  const open = new Map<Request, number>()
  let endedAt = Date.now()
  const traffic: Traffic = { count: 0, quietSince: () => (open.size > 0 ? undefined : endedAt) }

  function begin(request: Request) {
    const isPost = request.method() !== 'GET' && ['xhr', 'fetch'].includes(request.resourceType())
    if (!isPost && !request.isNavigationRequest()) return
    if (frameOf(request) === page.mainFrame()) open.set(request, ++traffic.count)
  }

  function end(request: Request, outcome: Omit<Answer, 'host'>) {
    const number = open.get(request)
    if (number === undefined) return
    open.delete(request)
    endedAt = Date.now()
    // A request is aborted when the page moves on, which is no fault of the site's.
    if (request.failure()?.errorText === 'net::ERR_ABORTED') return
    const answer = { host: new URL(request.url()).host, ...outcome }
    if (request.isNavigationRequest()) {
      Object.assign(traffic, { page: answer, post: undefined })
      // Chromium may never report the end of a post whose page has gone.
      for (const other of open.keys()) if (!other.isNavigationRequest()) open.delete(other)
    } else if (new URL(request.url()).hostname === new URL(page.url()).hostname) {
      // A post to another host may be a tracker's, whose failure says nothing about the login.
      traffic.post = { ...answer, number }
    }
  }

  const answered = (response: Response) => end(response.request(), { status: response.status() })
  const failed = (request: Request) =>
    end(request, { error: errorIn(request.failure()?.errorText) })
  page.on('request', begin).on('response', answered).on('requestfailed', failed)
  signal.addEventListener('abort', () => {
    page.off('request', begin).off('response', answered).off('requestfailed', failed)
  })
  return traffic
}

export const errorIn = (text = '') => whyNotLoaded(text) ?? 'no page came'

function frameOf(request: Request) {
  try {
    return request.frame()
  } catch {
    // A popup's first request, and a service worker's, have no frame.
    return undefined
  }
}
