import type { Site } from './site.ts'

/** A logged-out page is small and comes at once. A large or endless page must not be held up. */
const LOOK = { bytes: 2 ** 20, ms: 5000 }
const HTML = /^(text\/html|application\/xhtml\+xml)/i

const loggedOutPages = new WeakSet<Response>()

export const isHtml = ({ headers }: Response) => HTML.test(headers.get('content-type') ?? '')

/** Whether the start of the body holds the text. The response stays unread. */
export async function startHolds(response: Response, text: string, isRaw = false) {
  const { body, headers } = response.clone()
  const isZipped = isRaw && headers.get('content-encoding') === 'gzip'
  const reader = (isZipped ? body?.pipeThrough(new DecompressionStream('gzip')) : body)?.getReader()
  if (!reader) return false
  // Cancelling one copy of a body settles only once the other has ended, so it is not awaited.
  const stop = () => void reader.cancel().catch(() => {})
  const timer = setTimeout(stop, LOOK.ms)
  const wanted = Buffer.from(text)
  try {
    for (let size = 0, seen = Buffer.alloc(0); size < LOOK.bytes; ) {
      const { value } = await reader.read()
      if (!value) break
      size += value.length
      seen = Buffer.concat([seen.subarray(-wanted.length), value])
      if (seen.includes(wanted)) return true
    }
    return false
  } finally {
    clearTimeout(timer)
    stop()
  }
}

/** Looks for `session.dead.content` in a page, so that `isDeadResponse` can answer at once. */
export async function inspectPage({ session }: Site, response: Response, isRaw?: boolean) {
  const content = session?.dead.content
  if (!content || isRedirect(response) || !isHtml(response)) return
  if (await startHolds(response, content, isRaw)) loggedOutPages.add(response)
}

/** Whether `cookieFetch` found `session.dead.content` in this reply. */
export const isLoggedOutPage = (response: Response) => loggedOutPages.has(response)

const isRedirect = ({ status }: Response) => status >= 300 && status <= 399

/** Whether a reply from `cookieFetch` says, by the site's `session.dead` rule, that the session has ended. */
export function isDeadResponse({ session, loginUrl }: Site, response: Response): boolean {
  if (isLoggedOutPage(response)) return true
  if (!session?.dead.status?.includes(response.status)) return false
  const { redirectTo } = session.dead
  if (redirectTo === undefined || !isRedirect(response)) return true

  const base = response.url || loginUrl
  const location = response.headers.get('location')
  const target = location === null ? null : URL.parse(location, base)
  return target?.pathname.startsWith(new URL(redirectTo, base).pathname) ?? false
}
