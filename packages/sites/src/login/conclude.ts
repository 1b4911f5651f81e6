import { type Actor, CodedError, codeOf } from '@workbench/common'
import { networkFor } from '@workbench/connections'
import { validateManifest } from '@workbench/plugin-sdk'
import { manageableSite, visibleSite } from '../find.ts'
import type { SitesOptions } from '../options.ts'
import type { Site, SiteSpec } from '../spec.ts'
import { examine, type Findings } from './examine.ts'
import { pageOf } from './infer/forms.ts'
import { homeAt } from './infer/hosts.ts'
import { inferRecipe, type TypedValue } from './infer/recipe.ts'
import { fillsIn, isSecret, originOf, type Seen } from './infer/seen.ts'
import { mergeCsrf } from './infer/tokens.ts'
import { INTERSTITIAL, LOGIN } from './infer/words.ts'
import { type Prompt, promptIn } from './look.ts'
import type { WatchedLogin } from './window.ts'

export interface Attempt {
  actor: Actor
  name: string
  window: WatchedLogin
  /** The site's sign-in is to be worked out from this login. */
  learn: boolean
  /** Aborts when the window is given up. */
  signal: AbortSignal
  onChecking(): void
}

export interface Concluded {
  account: string
  typed: TypedValue[]
}

/** Set when the person says that they are in. */
export type Claim = { force?: boolean }

type Deps = Pick<SitesOptions, 'editor' | 'definitions' | 'egress'>

const unchecked = (why: string) =>
  new CodedError(
    'SESSION_UNCHECKED',
    `The session was not stored: ${why}. Finish logging in or, if you are in, store it anyway.`,
    { details: { retryWith: 'force=true' } },
  )

/** Why the login may be unfinished, if it may. A half-made session can open a page of its own too. */
function doubtAbout(found: Findings, seen: Seen, pageUrl: string, prompt?: Prompt, claim?: Claim) {
  if (found.hasOpened) return undefined
  if (prompt === 'password' || prompt === 'code') return `the page still asks for a ${prompt}`
  const { probe, dead } = found.auth.session ?? {}
  // A page that has lost its link to the login says more than one that has only changed status.
  if (probe && dead?.content) return undefined
  if (!probe && originOf(pageUrl) !== found.origins[0]) return 'the window is on another site'
  if (found.isStillShut) return 'the site still treats this window as logged out'
  const fills = fillsIn(seen)
  if (claim) return probe || fills.length > 0 ? undefined : 'no login was seen in this window'

  const { pathname, hash } = new URL(pageUrl)
  const isFormPage = fills.some(({ url }) => pageOf({ url }) === pageOf({ url: pageUrl }))
  const isFrontPage = !isFormPage && pageOf({ url: pageUrl }) === pageOf(seen)
  const isBetween =
    (prompt === 'maybe' && !isFrontPage) ||
    [LOGIN, INTERSTITIAL].some((it) => it.test(pathname + hash))
  const hasPassword = fills.some(isSecret)
  return hasPassword && !isBetween ? undefined : 'the login may have a step left'
}

/** What recordings have added, and what an admin has set, outlast a new login. */
function specWith({ name, spec }: Site, { origins, auth: found, gaps }: Findings): SiteSpec {
  const csrf = mergeCsrf([...(found.csrf ?? []), ...(spec.auth.csrf ?? [])])
  const auth = {
    ...found,
    loginHosts: spec.auth.loginHosts,
    csrf: csrf.length > 0 ? csrf : undefined,
  }
  // A site chose every name and selector in it.
  const { integration: manifest, problems } = validateManifest({ name: 'site', version: '1', auth })
  const problem = problems.find(({ severity }) => severity === 'error') ?? problems[0]
  if (manifest?.auth.type !== 'cookie') {
    const message = `What the login showed about ${name} cannot be used (${problem?.field}: ${problem?.message}). Import its cookies instead.`
    throw new CodedError('INVALID_REQUEST', message)
  }
  if (!auth.reconnect || manifest.auth.reconnect)
    return { ...spec, origins, auth: manifest.auth, gaps }
  const message = `The login's steps make no valid recipe (${problem?.message}). When the session ends, log in by hand.`
  return { ...spec, origins, auth: manifest.auth, gaps: [...gaps, { about: 'recipe', message }] }
}

/**
 * Stores the window's session if the person is in, and with `learn` the site's sign-in before it.
 * If they are not, it gives nothing or, after their claim, rejects with the reason.
 */
export async function conclude(
  deps: Deps,
  attempt: Attempt,
  claim?: Claim,
): Promise<Concluded | undefined> {
  const { editor, definitions, egress } = deps
  const { actor, name, window, learn, signal } = attempt
  const { context } = window.browser
  const page = window.page()
  const pageUrl = page.url()
  const seen = await window.seen()
  const site = await visibleSite(editor, actor, name)
  const [known = ''] = site.spec.origins
  const at = learn ? homeAt(pageUrl, seen) : site.spec.origins.includes(originOf(pageUrl)) && known
  const home = at || known
  const prompt = await promptIn(context).catch(() => 'maybe' as const)
  const isBusy = prompt === 'password' || prompt === 'code'
  if (!claim && (!at || isBusy || seen.actions.length === 0)) return undefined

  async function capture(typed: TypedValue[], force?: boolean): Promise<Concluded> {
    const keepProfile = !(await window.storesSecret())
    signal.throwIfAborted()
    const { account } = await window.capture({ actor, force, keepProfile })
    return { account, typed }
  }

  // Before anything is typed, the person is only finding their way to the form.
  const hasTyped = fillsIn(seen).length > 0
  if (hasTyped) attempt.onChecking()
  if (!learn && site.spec.auth.session?.probe) {
    if (!hasTyped && !claim) return undefined
    return capture(inferRecipe(seen, home).typed, claim?.force).catch((error) => {
      if (claim || !['NOT_SIGNED_IN', 'NO_COOKIES'].includes(codeOf(error) ?? '')) throw error
      return undefined
    })
  }

  const definition = await definitions.require(actor.id ?? '', name)
  const fetch = networkFor(definition, egress).trusted
  const found = await examine({ seen, context, page, home, fetch })
  const doubt = doubtAbout(found, seen, pageUrl, prompt, claim)
  if (!claim) {
    // The person may have gone on meanwhile, to a page that asks for more.
    const isUnchanged = page.url() === pageUrl && (await promptIn(context)) === prompt
    if (doubt || !found.auth.session?.probe || !isUnchanged) return undefined
  } else if (doubt && !claim.force) throw unchecked(doubt)

  if (learn) {
    const before = await manageableSite(editor, actor, name)
    if (before.spec.url !== seen.url) {
      const message = `The address of ${name} has changed since this window opened. Log in again.`
      throw new CodedError('INTEGRATION_CHANGED', message)
    }
    signal.throwIfAborted()
    await editor.replace(before, specWith(before, found), actor, 'login')
  }
  return capture(found.typed, true)
}
