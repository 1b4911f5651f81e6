import { canonical, siteCookies } from '@workbench/auth-cookie'
import { type Fetch, readForms } from '@workbench/common'
import type { CookieConfig } from '@workbench/plugin-sdk'
import type { BrowserContext, Page } from 'playwright-core'
import type { Gap } from '../views.ts'
import { apiOriginsOf, areRelated } from './infer/hosts.ts'
import { holdsSecret, personalIn } from './infer/personal.ts'
import { candidatesIn, hasOpened, inferSessions, type Sample, usualDead } from './infer/probe.ts'
import { inferRecipe, type TypedValue } from './infer/recipe.ts'
import { laterRequests, originOf, type Seen } from './infer/seen.ts'
import { inferCsrf, inferStorageToken } from './infer/tokens.ts'
import { LOGIN } from './infer/words.ts'
import { storageOf } from './look.ts'
import { createReplay } from './replay.ts'

const MAX_VERIFIED = 3
const BY_HAND = 'When the session ends, log in by hand.'

/** What a login shows about its site. Only `typed` holds a secret. */
export interface Findings {
  origins: string[]
  auth: CookieConfig
  gaps: Gap[]
  typed: TypedValue[]
  /** The site now gives something that it refused before the login. */
  hasOpened: boolean
  /** It still refuses all that it refused before the login. */
  isStillShut: boolean
}

export interface Examination {
  seen: Seen
  context: BrowserContext
  /** The tab that the person is on. */
  page: Page
  /** The site's own origin. */
  home: string
  fetch: Fetch
}

type FoundToken = Pick<CookieConfig, 'storageToken'> & { token?: string; gap?: Gap }

/** The session's token, where the pages keep one in web storage and it can be used from there. */
async function findToken({ seen, page, home }: Examination): Promise<FoundToken> {
  const items = originOf(page.url()) === home ? await storageOf(page) : []
  const related = laterRequests(seen).filter(({ url }) => areRelated(home, url))
  const own = inferStorageToken(
    items,
    related.filter(({ url }) => originOf(url) === home),
  )
  const found = own ?? inferStorageToken(items, related)
  if (!found) return {}
  const { rule, token, url } = found
  const unusable = (about: Gap['about'], why: string) => ({
    gap: {
      about,
      message: `${why}, so tools may find themselves logged out. If the site has an API, add that instead.`,
    },
  })
  if (!own)
    return unusable(
      'hosts',
      `The pages send their token to ${new URL(url).host}, and workbench sends a token only to the origin that stored it`,
    )
  if (holdsSecret(token, seen))
    return unusable(
      'probe',
      'The pages send your password itself with each request, which workbench does not store as a session',
    )
  if (personalIn(seen)(JSON.stringify([rule.key, rule.path]))) {
    return unusable('probe', 'The pages keep their token under a name that differs for each user')
  }
  return { storageToken: rule, token }
}

/** The page from which a CSRF token can be read: one with a token, and the smallest. */
async function pageWithTokens(samples: Sample[], home: string) {
  const pages = samples.filter(({ inside }) => inside.status === 200 && /^\s*</.test(inside.body))
  const hasToken = ({ inside }: Sample) => Number(/[cx]srf|_token/i.test(inside.body))
  const [best] = pages.sort(
    (a, b) => hasToken(b) - hasToken(a) || a.inside.body.length - b.inside.body.length,
  )
  return (
    best && { ...(await readForms(best.inside.body, new URL(best.path, home))), path: best.path }
  )
}

/** Works out a site's sign-in from a login, by repeating its pages' GETs with and without the session. */
export async function examine(examination: Examination): Promise<Findings> {
  const { seen, context, page, home, fetch } = examination
  const { startUrl, recipe, obstacle, typed } = inferRecipe(seen, home)
  const { storageToken, token, gap } = await findToken(examination)
  const loginUrl = originOf(startUrl) === home ? startUrl : `${home}/`
  const { hostname, host, pathname } = new URL(loginUrl)
  const site: CookieConfig = {
    type: 'cookie',
    loginUrl,
    targetDomain: canonical(hostname),
    storageToken,
  }

  const shown = {
    requests: laterRequests(seen).filter(({ url }) => originOf(url) === home),
    cookies: siteCookies(site, await context.cookies(), Date.now()).map(({ name }) => name),
  }
  // Some sites refuse even a GET that lacks the CSRF header.
  const auth = { ...site, csrf: inferCsrf(shown) }
  const replay = createReplay({ context, auth, token, fetch })
  const samples = await replay.sample(candidatesIn(seen, home, page.url()))
  const loginPath = LOGIN.test(pathname) ? pathname : undefined
  const userName = typed.find(({ key }) => key === 'username')?.value
  let session: CookieConfig['session'] = { dead: usualDead(loginPath) }
  for (const rule of inferSessions({ seen, samples, loginPath, userName }).slice(0, MAX_VERIFIED)) {
    if (!(await replay.verify(rule))) continue
    session = rule
    break
  }

  const csrf = inferCsrf({ ...shown, page: await pageWithTokens(samples, home) })
  const others = apiOriginsOf(home, seen)
  const domains = new Set(others.map((origin) => canonical(new URL(origin).hostname)))
  domains.delete(site.targetDomain)

  const gaps: Gap[] = gap ? [gap] : []
  const endedOn = URL.parse(page.url())
  if (endedOn?.host && endedOn.origin !== home) {
    const message = `The login ended on ${endedOn.host}, and only ${host} gets the session. If that is the site that you meant, change the address to it and log in again.`
    gaps.push({ about: 'hosts', message })
  }
  if (!session.probe) {
    const message = `No page was found that ${host} shows only to someone who is logged in. So workbench could not check the session, and may not notice when it ends. Record the login again, and open a private page before you press "I am logged in".`
    gaps.push({ about: 'probe', message })
  } else if (!session.probe.identity && userName) {
    const message =
      'workbench found no page that says who is logged in. So after a login by hand, it asks again before it types your saved password.'
    gaps.push({ about: 'identity', message })
  }
  if (obstacle)
    gaps.push({
      about: 'recipe',
      message: `${obstacle}, so workbench cannot log in by itself. ${BY_HAND}`,
    })

  const refused = samples.filter(({ wasRefused }) => wasRefused)
  const isAsForVisitor = ({ inside, outside }: Sample) =>
    inside.status >= 300 && inside.status === outside.status && inside.location === outside.location
  return {
    origins: [home, ...others],
    auth: {
      ...site,
      ...(domains.size > 0 && { cookieDomains: [...domains] }),
      session,
      ...(csrf.length > 0 && { csrf }),
      reconnect: recipe,
    },
    gaps,
    typed,
    hasOpened: hasOpened(samples),
    isStillShut: refused.length > 0 && refused.every(isAsForVisitor),
  }
}
