import type { Action } from '../../watch/action.ts'
import { isSamePage, type LoginForm, pageOf } from './forms.ts'

/** A click that a recipe repeats. One that leads to another page is never optional. */
export type Click = Action & { optional: boolean }

/** "Cookie" is the word in nearly every language. */
const CONSENT = /cookie|consent|gdpr|dsgvo|rgpd/i

export const isConsent = ({ target }: Action) =>
  target.type !== 'link' && CONSENT.test(`${target.hints} ${target.label} ${target.around}`)

/** Leaves out each detour that came back to a page where the person had been. */
function withoutDetours(actions: Action[]): Action[] {
  const way: Action[] = []
  for (const action of actions) {
    const previous = way.at(-1)
    const left = way.findIndex(
      (it, index) => pageOf(it) === pageOf(action) && !isSamePage(it, way[index + 1] ?? action),
    )
    const isBack = previous && !isSamePage(previous, action) && left >= 0
    // Some sites keep one path for all their pages, and a query tells them apart.
    if (isBack && way[left]?.url === action.url) way.push(...way.splice(left).filter(isConsent))
    way.push(action)
  }
  return way
}

/** The clicks that a form needs before it can be filled in. */
export function clicksBefore({ before, first: field }: LoginForm): Click[] {
  const way = withoutDetours([...before.filter((it) => it.place === 'main'), field])
  const clicks = way.slice(0, -1).flatMap((click, index): Click[] => {
    const { hints, withPassword } = click.target
    if (isConsent(click)) return [{ ...click, optional: true }]
    if (!isSamePage(click, way[index + 1] ?? field)) return [{ ...click, optional: false }]
    // With the form on show already, only a tab can have changed which form it is.
    const isStray = hints.includes('_blank') || (withPassword && !/\btab\b/.test(hints))
    return isStray ? [] : [{ ...click, optional: true }]
  })
  return clicks.filter(
    ({ target, optional }, index) =>
      !optional || clicks.findIndex((it) => it.target.selector === target.selector) === index,
  )
}
