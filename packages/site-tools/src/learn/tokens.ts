// The tokens in a request that cannot be fetched from a page.
import type { CsrfRule } from '@workbench/plugin-sdk'
import { type Draft, Unusable } from './draft.ts'
import type { Seen } from './seen.ts'
import { isCsrfName, isGenerated, isTokenName } from './words.ts'

interface Spot {
  draft: Draft
  seen: Seen
  in: 'query' | 'header' | 'field' | 'json'
  name: string
}

/** Chrome's HAR has no cookies, but Angular, Laravel, Tornado and Django each copy a known one. */
const USUAL_COOKIES: Record<string, string> = {
  'x-xsrf-token': 'XSRF-TOKEN',
  'x-xsrftoken': '_xsrf',
  'x-csrftoken': 'csrftoken',
}

export function isToken({ draft, name }: Spot, value: unknown): boolean {
  if (typeof value !== 'string') return false
  const isNamed = isCsrfName(name)
    ? value.length >= 6
    : isTokenName(name) && /\d|^\S{12}/.test(value)
  return isNamed || (isGenerated(value) && draft.job.secrets.isIn(value))
}

/** Whether a rule of the site's sign-in adds it. To a GET, those add only a cookie's header. */
export function isLeftToSignIn({ draft, seen, name, in: place }: Spot): boolean {
  const adds = ({ header, field }: CsrfRule) =>
    place === 'header'
      ? header?.toLowerCase() === name
      : place === 'field' && field === name && seen.body?.type === 'form'
  return draft.job.rules.some((it) => adds(it) && (seen.method !== 'GET' || 'cookie' in it.from))
}

/** Leaves out a token that no page gave, unless the request cannot work without it. */
export function leaveOutToken({ draft, seen, name, in: place }: Spot, text: string): undefined {
  const { secrets } = draft.job
  const cookie = secrets.cookieWith(text) ?? (place === 'header' ? USUAL_COOKIES[name] : undefined)
  const isAdded = place === 'header' || place === 'field'
  if (seen !== draft.seen) return
  if (cookie && isAdded) {
    draft.csrf.push({ from: { cookie }, [place]: name })
    draft.notes.add(`The sign-in adds ${name}, from the cookie ${cookie}.`)
  } else if (place === 'header' || (cookie && [...seen.headers.values()].includes(text))) {
    draft.notes.add(`It leaves out ${name}, which is a credential. Only the sign-in can add one.`)
  } else {
    throw new Unusable(
      `It needs the token ${name}, which no page in the recording gave. Record it again, from before its page loads.`,
    )
  }
}
