import type { Recipe, ReconnectStep } from '@workbench/plugin-sdk'
import type { TypedSlot } from '../../views.ts'
import type { Action } from '../../watch/action.ts'
import { type Click, clicksBefore, isConsent } from './clicks.ts'
import { type Field, formsIn, type LoginForm } from './forms.ts'
import { obstacleIn } from './obstacles.ts'
import { personalIn } from './personal.ts'
import { originOf, type Seen } from './seen.ts'
import { INTERSTITIAL, isLasting, LOGIN } from './words.ts'

/** A banner or a box is there as soon as its page is, if at all. */
const BRIEF_MS = 2500
const STEP_MS = 10_000
/** The first page has nothing in the browser's cache, and may be a whole application. */
const FIRST_PAGE_MS = 30_000
const MAX_STEPS = 30

/** What the person typed for one of the recipe's slots. */
export interface TypedValue extends Omit<TypedSlot, 'entry'> {
  value: string
  at: number
  /** Where they typed it. */
  origins: string[]
}

export interface LearnedRecipe {
  /** The first page of the login, as far as it is known. */
  startUrl: string
  recipe?: Recipe
  /** Why there is no recipe, as the start of a sentence. */
  obstacle?: string
  typed: TypedValue[]
}

const SLOTS = {
  text: { key: 'username', label: 'User name', kind: 'text' },
  password: { key: 'password', label: 'Password', kind: 'password' },
  code: { key: 'totp', label: 'Authenticator seed', kind: 'seed' },
} as const

/** One slot for each value, so that an address that two pages ask for is kept once. */
function slotsFor(fields: Field[]): Map<Field, TypedValue> {
  const slots = new Map<Field, TypedValue>()
  // Of several text fields, such as a company and a name, the user name is the nearest to the password.
  for (const field of fields.toReversed()) {
    const { key, label, kind } = SLOTS[field.role]
    const others = [...new Set(slots.values())].filter((it) => it.kind === kind)
    const value = kind === 'seed' ? field.value.replace(/[\s-]/g, '') : field.value
    const suffix = others.length > 0 ? others.length + 1 : ''
    const slot = others.find((it) => it.value === value) ?? {
      key: key + suffix,
      label: suffix ? `${kind === 'text' ? 'Field' : label} ${suffix}` : label,
      kind,
      value,
      at: field.at,
      origins: [],
    }
    slot.origins.push(originOf(field.url))
    slots.set(field, slot)
  }
  return new Map([...slots].toReversed())
}

/** The latest page before the first form that can be opened by its address, and the clicks from there. */
function startOf(form: LoginForm, seen: Seen, home: string) {
  const clicks = clicksBefore(form)
  const isPersonal = personalIn(seen)
  const canOpen = ({ url, place }: Action) => {
    const page = URL.parse(url)
    const isOwn = page && [home, originOf(seen.url)].includes(page.origin)
    const wasPosted = seen.exchanges.find((it) => it.url === url)?.method === 'POST'
    return place === 'main' && isOwn && isLasting(page) && !wasPosted && !isPersonal(url)
  }
  const way = [...clicks, form.first]
  const start = way.findLast(canOpen)
  if (!start) return { startUrl: seen.url, at: 0, clicks }
  const index = way.findIndex(
    (it) => it.target.documentId === start.target.documentId && it.url === start.url,
  )
  // A banner that was closed on an earlier page shows on this one, if the login starts here.
  const needed = clicks.filter((click, at) => at >= index || isConsent(click))
  return { startUrl: start.url, at: start.at, clicks: needed }
}

const NOUNS: Record<string, string> = { link: 'link', checkbox: 'box', radio: 'choice' }

/** Turns what the person did into steps. A step is undefined if its element cannot be found again. */
function createSteps(seen: Seen, home: string) {
  function about({ target, at, kind }: Action) {
    // Only an earlier field's value can show in this element's text.
    const earlier = seen.actions.filter((it) => it.target.selector !== target.selector)
    const isPersonal = personalIn({ ...seen, actions: earlier }, at)
    const shown = /^text=(.*)|(?:aria-label|placeholder|title|href|value)\^?="([^"]*)/.exec(
      target.selector ?? '',
    )
    const noun = kind === 'fill' ? 'field' : (NOUNS[target.type] ?? 'button')
    const isNamed = target.label && !isPersonal(target.label) && !target.label.includes('{{')
    return {
      selector: isPersonal(shown?.[1] ?? shown?.[2] ?? '') ? undefined : target.selector,
      label: isNamed ? `the ${noun} “${target.label}”` : `the ${target.boxes ? 'boxes' : noun}`,
    }
  }
  const placeOf = ({ url }: Action) => (originOf(url) === home ? '/' : originOf(url))

  return {
    fill(field: Field, { key, kind }: TypedValue): ReconnectStep | undefined {
      const { selector, label } = about(field)
      const value = `{{${kind === 'seed' ? 'totp' : 'cred'}:${key}}}`
      return selector ? { fill: selector, value, label, on: placeOf(field) } : undefined
    },
    click(action: Action, more?: Pick<ReconnectStep, 'optional' | 'timeoutMs' | 'on'>) {
      const { selector, label } = about(action)
      return selector ? { click: selector, label, on: placeOf(action), ...more } : undefined
    },
  }
}

function stepsFor(
  forms: LoginForm[],
  first: Click[],
  after: Action[],
  seen: Seen,
  home: string,
  slots: Map<Field, TypedValue>,
) {
  const { fill, click } = createSteps(seen, home)
  const brief = (action: Action) => click(action, { optional: true, timeoutMs: BRIEF_MS }) ?? []
  const lead = (it: Click) => (it.optional ? brief(it) : click(it))

  function submitOf({ submit, fields }: LoginForm): ReconnectStep[] {
    if (!submit) return []
    // A code's form may send itself before its button is reached.
    const isCode = fields.every(({ role }) => role === 'code')
    const more = isCode ? { optional: true, timeoutMs: BRIEF_MS, on: pageScope(submit) } : {}
    return [(submit.kind === 'click' && click(submit, more)) || { press: 'Enter' }]
  }

  /** A step that may be skipped must not find a like button on the site's own pages. */
  function pageScope({ url }: Action) {
    const page = new URL(url)
    const isOwn = page.origin === home
    const path = isOwn && isLasting(page) && !personalIn(seen)(page.pathname) ? page.pathname : '/'
    return isOwn ? path : page.origin
  }

  const isOnTheWayIn = ({ url, kind, place }: Action) => {
    const { origin, pathname } = new URL(url)
    const isBetween = origin !== home || LOGIN.test(pathname) || INTERSTITIAL.test(pathname)
    return kind === 'click' && place === 'main' && isBetween
  }

  return [
    ...forms.flatMap((form, index) => [
      ...(index === 0 ? first : clicksBefore(form)).flatMap(lead),
      // A box for a code may send its form, so the ticks come first.
      ...form.ticks.flatMap(brief),
      ...[...slots].flatMap(([field, slot]) =>
        form.fields.includes(field) ? [fill(field, slot)] : [],
      ),
      ...submitOf(form),
    ]),
    ...after
      .filter(isOnTheWayIn)
      .flatMap((it) => click(it, { optional: true, on: pageScope(it) }) ?? []),
  ]
}

/** The recipe that repeats a login to the site at the origin `home`. */
export function inferRecipe(seen: Seen, home: string): LearnedRecipe {
  const { forms, after } = formsIn(seen)
  const obstacle = obstacleIn(forms, seen)
  const [form] = forms
  const { startUrl, at, clicks } = form
    ? startOf(form, seen, home)
    : { startUrl: seen.url, at: 0, clicks: [] }
  if (obstacle) return { startUrl, obstacle, typed: [] }

  const slots = slotsFor(forms.flatMap(({ fields }) => fields))
  const found = stepsFor(forms, clicks, after, seen, home, slots)
  const steps: ReconnectStep[] = found.filter((step) => step !== undefined)
  if (steps.length < found.length) {
    const lost = 'A field or a button of the login has nothing by which to find it again'
    return { startUrl, obstacle: lost, typed: [] }
  }
  if (steps.length > MAX_STEPS) {
    return { startUrl, obstacle: `The login took more than ${MAX_STEPS} steps`, typed: [] }
  }

  const first = steps.find(({ optional }) => !optional)
  if (first) first.timeoutMs = FIRST_PAGE_MS
  const typed = [...new Set(slots.values())]
  const pages = [startUrl, ...seen.visits.filter((it) => it.at >= at).map(({ url }) => url)]
  const others = pages.filter((url) => /^https?:/.test(url) && originOf(url) !== home)
  const allowHosts = [...new Set(others.map((url) => new URL(url).host))]
  const waitsMs = steps.reduce((sum, it) => sum + (it.optional ? (it.timeoutMs ?? STEP_MS) : 0), 0)
  const recipe: Recipe = {
    credentials: typed.map(({ key, label, kind }) => ({ key, label, secret: kind !== 'text' })),
    ...(allowHosts.length > 0 && { allowHosts }),
    steps: [{ goto: originOf(startUrl) === home ? 'loginUrl' : startUrl }, ...steps],
    timeoutMs: Math.min(120_000, FIRST_PAGE_MS + (forms.length + 1) * STEP_MS + waitsMs),
  }
  return { startUrl, recipe, typed }
}
