import type { CookieConfig, CsrfRule } from '@workbench/plugin-sdk'
import { describeStep } from '@workbench/reconnect-runner'
import type { SiteView } from '../views.ts'
import { secretOrigins } from './slots.ts'

const either = (items: string[]) => new Intl.ListFormat('en', { type: 'disjunction' }).format(items)

function sourceOf({ from }: CsrfRule): string {
  if ('cookie' in from) return `the cookie ${from.cookie}`
  return 'meta' in from
    ? `the meta tag ${from.meta} of ${from.page}`
    : `the field ${from.field} of ${from.page}`
}

function describeSession({ session, storageToken, csrf = [] }: CookieConfig): string[] {
  if (!session) return []
  const { probe, dead } = session
  const statuses = dead.status?.filter((status) => status >= 400).map(String) ?? []
  const signs = [
    statuses.length > 0 && `answers ${either(statuses)}`,
    dead.redirectTo && `redirects to ${dead.redirectTo}`,
    dead.content && `shows a page that holds ${dead.content}`,
  ].filter((sign) => typeof sign === 'string')
  const sources = [...new Set(csrf.map(sourceOf))]
  return [
    storageToken
      ? `The session is a token that the site keeps in the browser under “${storageToken.key}”.`
      : 'The session is the site’s cookies.',
    signs.length > 0 && `It ${probe ? 'may have' : 'has'} ended when the site ${either(signs)}.`,
    probe &&
      `workbench checks it by reading ${probe.path}${probe.identity ? ', which also says who is logged in' : ''}.`,
    sources.length > 0 && `Each write carries the CSRF token from ${sources.join(' and ')}.`,
  ].filter((sentence) => typeof sentence === 'string')
}

/** A site's sign-in, in plain words. */
export function describeLogin(
  auth: CookieConfig,
): Pick<SiteView, 'session' | 'steps' | 'passwordHosts'> {
  const { reconnect: recipe } = auth
  return {
    session: describeSession(auth),
    steps: recipe?.steps.map((step) => describeStep(step, recipe)) ?? [],
    passwordHosts: secretOrigins(auth).map((origin) => new URL(origin).host),
  }
}
