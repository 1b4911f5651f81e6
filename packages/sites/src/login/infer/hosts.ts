import { getPublicSuffix } from 'tough-cookie'
import { headerOf, laterRequests, originOf, type Seen } from './seen.ts'

const MAX_API_ORIGINS = 5

/** Whether two origins have one owner, and the second is no less private than the first. */
export function areRelated(first: string, second: string): boolean {
  const [a, b] = [URL.parse(first), URL.parse(second)]
  if (!a || !b || (b.protocol !== a.protocol && b.protocol !== 'https:')) return false
  // Despite its name, this gives the domain that can be registered, such as example.co.uk.
  const ownerOf = ({ hostname }: URL) =>
    getPublicSuffix(hostname, { allowSpecialUseDomain: true, ignoreError: true }) ?? hostname
  return ownerOf(a) === ownerOf(b)
}

/** The origins that were asked to log the person in for another, by OAuth, SAML or a return address. */
function providersIn({ exchanges }: Seen): Set<string> {
  const asked = exchanges.filter(({ by, url, body = '' }) => {
    const { origin, searchParams } = URL.parse(url) ?? new URL('about:blank')
    const leadsAway = (value: string) => /^https?:\/\//.test(value) && originOf(value) !== origin
    const isSaml = searchParams.has('SAMLRequest') || /(^|&)SAMLRequest=/.test(body)
    const returns = [...searchParams].some(([name, value]) => name !== 'iss' && leadsAway(value))
    return by === 'document' && (isSaml || returns || searchParams.has('client_id'))
  })
  return new Set(asked.map(({ url }) => originOf(url)))
}

/** The page's origin, if it is the site itself. The given address may be a front page for it. */
export function homeAt(pageUrl: string, seen: Seen): string | undefined {
  const [given, origin] = [originOf(seen.url), originOf(pageUrl)]
  if (origin === given) return origin
  return areRelated(given, origin) && !providersIn(seen).has(origin) ? origin : undefined
}

/** The site's other origins, from which its pages fetch data with cookies. */
export function apiOriginsOf(home: string, seen: Seen): string[] {
  const providers = providersIn(seen)
  const calls = laterRequests(seen).filter(
    ({ by, pageUrl = '', headers, reply }) =>
      by === 'script' &&
      originOf(pageUrl) === home &&
      headerOf(headers, 'cookie') &&
      reply?.status === 200 &&
      headerOf(reply.headers, 'content-type')?.includes('json'),
  )
  return [...new Set(calls.map(({ url }) => originOf(url)))]
    .filter((origin) => origin !== home && areRelated(home, origin) && !providers.has(origin))
    .slice(0, MAX_API_ORIGINS)
}
