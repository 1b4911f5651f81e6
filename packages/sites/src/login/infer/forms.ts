import type { Action } from '../../watch/action.ts'
import { type Fill, isSecret, originOf, type Seen } from './seen.ts'
import { CODE } from './words.ts'

export type Field = Fill & { role: 'text' | 'password' | 'code' }

/** One form of a login, as it was last filled in. */
export interface LoginForm {
  /** The clicks that led to it, or were made on its page before it was sent. */
  before: Action[]
  /** The first thing that was typed in it, which tells where it was first shown. */
  first: Fill
  fields: Field[]
  /** The boxes that were ticked, such as "Remember me". */
  ticks: Action[]
  /** Absent if it sent itself. */
  submit?: Action
}

/** A request and the click that caused it are reported by different routes, in either order. */
const SLACK_MS = 30
const SEARCH = /search|(^| )(q|query)( |$)/

export const pageOf = ({ url }: { url: string }) => url.replace(/\?[^#]*/g, '')
export const isSamePage = (a: Action, b: Action) =>
  a.target.documentId === b.target.documentId && pageOf(a) === pageOf(b)

const isTick = ({ kind, target }: Action) => kind === 'click' && /checkbox|radio/.test(target.type)
const isSubmit = ({ kind, target }: Action) => kind === 'press' || target.type === 'submit'
const hasPassword = ({ fields }: LoginForm) => fields.some(({ role }) => role === 'password')
const keyOf = ({ url, target, role }: Field) =>
  [originOf(url), role, target.selector ?? target.id].join(' ')

/** Makes the characters that went into a row of boxes one value, of the first box. */
function joinBoxes(actions: Action[]): Action[] {
  const joined: Action[] = []
  const characters = new Map<string, string>()
  for (const action of actions) {
    const { boxes, id } = action.target
    if (action.kind !== 'fill' || !boxes) {
      joined.push(action)
      continue
    }
    characters.set(id, action.value)
    const value = [...characters.values()].join('').slice(-boxes.count)
    if (joined.at(-1)?.kind === 'fill' && joined.at(-1)?.target.boxes) joined.pop()
    const target = { ...action.target, selector: boxes.selector, label: '' }
    joined.push({ ...action, value, target })
  }
  return joined
}

function roleOf(fill: Fill, sent: Field[]): Field['role'] {
  const { target, value, url } = fill
  const isDigits = /^\d{6,8}$/.test(value.replace(/[\s-]/g, ''))
  const isNamed = CODE.test(`${target.hints} ${target.label}`)
  const followsPassword = sent.some(({ role }) => role === 'password')
  if (target.boxes) return 'code'
  const again = sent.find(
    (it) =>
      it.target.selector === target.selector &&
      it.target.label === target.label &&
      originOf(it.url) === originOf(url),
  )
  if (again) return again.role
  if (target.type === 'password') {
    return isDigits && isNamed && (followsPassword || /otp|one-time/.test(target.hints))
      ? 'code'
      : 'password'
  }
  if (isSecret(fill) && !followsPassword) return 'password'
  const isAlone = !target.withPassword
  return (isDigits && isNamed) || (followsPassword && isAlone && (isDigits || isNamed))
    ? 'code'
    : 'text'
}

/** Which of the clicks and keys between two fields sent the form. */
function submitAmong(form: LoginForm, between: Action[], next: Action | undefined, seen: Seen) {
  const last = form.fields.at(-1)
  if (!last) return undefined
  const staysHere = next && isSamePage(last, next)
  if (staysHere && last.target.withPassword && !hasPassword(form)) return undefined

  const here = between.filter((it) => isSamePage(last, it) && !isTick(it))
  const sending = here.filter((action) => {
    const until = (between[between.indexOf(action) + 1] ?? next)?.at ?? Infinity
    return seen.exchanges.some(
      ({ at, method, by }) =>
        at >= action.at - SLACK_MS &&
        at < until - SLACK_MS &&
        (method !== 'GET' || by === 'document'),
    )
  })
  const shown = sending.find(isSubmit) ?? sending[0] ?? here.find(isSubmit)
  // A page may move on to the password, or talk to its server by a socket, with no request.
  return shown ?? (staysHere && hasPassword(form) ? undefined : here.at(-1))
}

/** A box that was clicked twice is as it was. */
const oddTicks = (ticks: Action[]) =>
  ticks.filter((tick, index) => {
    const same = ticks.flatMap((it, at) => (it.target.id === tick.target.id ? at : []))
    return same.length % 2 === 1 && same[0] === index
  })

/** Each time that the person filled in a form, and the clicks after the last. */
function attemptsIn(seen: Seen): { attempts: LoginForm[]; after: Action[] } {
  const actions = joinBoxes(seen.actions).filter(
    ({ target: { type, hints, withPassword } }) =>
      type !== 'other' && type !== 'search' && (withPassword || !SEARCH.test(hints)),
  )
  const attempts: LoginForm[] = []
  let form: LoginForm | undefined
  let between: Action[] = []

  function add(to: LoginForm, clicks: Action[], field: Action) {
    const isOwnTick = (it: Action) => isTick(it) && isSamePage(it, field)
    to.ticks = oddTicks([...to.ticks, ...clicks.filter(isOwnTick)])
    to.before.push(...clicks.filter((it) => it.kind === 'click' && !isOwnTick(it)))
  }

  function closeUnlessContinued(next?: Action) {
    const last = form?.fields.at(-1)
    if (!form || !last) return
    const submit = submitAmong(form, between, next, seen)
    if (!submit && next && isSamePage(last, next)) return
    // A link leaves the form unsent.
    if (submit?.target.type === 'link') between.unshift(...form.before)
    else {
      const end = submit ? between.indexOf(submit) : 0
      add(form, between.slice(0, end), last)
      between = between.slice(submit ? end + 1 : 0)
      attempts.push({ ...form, submit })
    }
    form = undefined
  }

  for (const action of actions) {
    if (action.kind !== 'fill') {
      between.push(action)
      continue
    }
    closeUnlessContinued(action)
    form ??= { before: [], first: action, fields: [], ticks: [] }
    add(form, between.splice(0), action)
    const role = roleOf(
      action,
      attempts.flatMap(({ fields }) => fields),
    )
    form.fields = withFields(form.fields, [{ ...action, role }])
  }
  closeUnlessContinued()
  return { attempts, after: between }
}

/** A field that is filled in again keeps its place, and takes the new value. */
const withFields = (fields: Field[], added: Field[]) => [
  ...new Map([...fields, ...added].map((field) => [keyOf(field), field])).values(),
]

/** The person began with the site's own form, and then went to a sign-in provider instead. */
function wasGivenUp(form: LoginForm, next: LoginForm): boolean {
  const field = form.first
  if (!field.target.withPassword || originOf(field.url) === originOf(next.first.url)) return false
  const wentOn = hasPassword(form) && form.submit && isSubmit(form.submit)
  return !wentOn || next.before.some((click) => pageOf(click) === pageOf(field))
}

/** The forms of the login that worked, with mistyped attempts left out, and the clicks after them. */
export function formsIn(seen: Seen): { forms: LoginForm[]; after: Action[] } {
  const { attempts, after } = attemptsIn(seen)
  const forms: LoginForm[] = []
  for (const attempt of attempts) {
    const keys = attempt.fields.map(keyOf)
    const index = forms.findIndex(({ fields }) => fields.some((it) => keys.includes(keyOf(it))))
    // A second try at a form means that the first, and all that followed it, failed.
    const [failed] = index < 0 ? [] : forms.splice(index)
    const previous = forms.at(-1)
    if (failed) {
      const ticks = [...failed.ticks, ...attempt.ticks].map(
        (it) => [it.target.selector, it] as const,
      )
      forms.push({
        ...failed,
        fields: withFields(failed.fields, attempt.fields),
        ticks: [...new Map(ticks).values()],
        submit: attempt.submit,
      })
    } else if (previous && attempt.fields[0]?.role !== 'code' && wasGivenUp(previous, attempt)) {
      const way = attempt.before.length > 0 ? attempt.before : (previous.submit ?? [])
      forms.splice(-1, 1, { ...attempt, before: previous.before.concat(way) })
    } else forms.push(attempt)
  }

  const filled = forms
    .map((form) => ({ ...form, fields: form.fields.filter(({ value }) => value !== '') }))
    .filter(({ fields }) => fields.length > 0)
  // Whatever is typed after the last secret is the person's work on the site.
  const count = filled.findLastIndex(({ fields }) => fields.some(({ role }) => role !== 'text')) + 1
  return { forms: filled.slice(0, count), after: filled[count]?.before ?? after }
}
