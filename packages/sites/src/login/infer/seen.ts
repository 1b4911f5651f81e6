import type { Exchange } from '@workbench/site-tools'
import type { Action } from '../../watch/action.ts'

/** What was seen of one login. It holds the password and the session, so it is never stored. */
export interface Seen {
  /** The address that the person gave. */
  url: string
  actions: Action[]
  exchanges: Exchange[]
  /** The pages that the first tab has shown, in order. */
  visits: { at: number; url: string }[]
}

export type Fill = Extract<Action, { kind: 'fill' }>

export const fillsIn = ({ actions }: Pick<Seen, 'actions'>): Fill[] =>
  actions.filter((action) => action.kind === 'fill')

/** Some sites take a key in a field that does not hide it. */
export const isSecret = ({ target: { type, hints, label, withPassword }, value }: Fill) =>
  type === 'password' ||
  (!withPassword &&
    value.length > 10 &&
    /passw|secret|token|(api|access).?key/i.test(`${hints} ${label}`))

export const headerOf = (headers: Exchange['headers'] | undefined, name: string) =>
  headers?.find(([key]) => key === name)?.[1]

export const originOf = (url: string) => URL.parse(url)?.origin ?? ''

/** The requests from before the person typed anything, which were a visitor's. */
export function visitorRequests(seen: Seen): Exchange[] {
  const firstAt = fillsIn(seen)[0]?.at ?? Infinity
  // The time is that of a field's last key, and the page may have asked about the earlier ones.
  return seen.exchanges.filter(({ at, method }) => at < firstAt && method === 'GET')
}

/** The requests from when the last credential was typed. The login's own are the first of them. */
export function laterRequests(seen: Seen): Exchange[] {
  const fills = fillsIn(seen)
  const last = fills.findLast(isSecret) ?? fills[0]
  return seen.exchanges.filter(({ at }) => at >= (last?.at ?? 0))
}
