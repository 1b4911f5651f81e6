// A form is fetched anew for each call, and sent as it then stands, with only the changed fields set.
import {
  formWith,
  isOverride,
  type ReplayBody,
  type ReplayValue,
} from '@workbench/api-tools/replay'
import type { Form, FormField } from '@workbench/common'
import { addArgument, argumentWith, type Draft, mayKeep, Unusable } from './draft.ts'
import type { Field, Seen } from './seen.ts'
import { readsBefore } from './sources.ts'
import { isToken } from './tokens.ts'
import { NEEDS_PASSWORD, pairsFrom, readOf } from './values.ts'
import { isActionName, isGenerated, isRevisionName, plain } from './words.ts'

const MAX_PAGES = 10
const MAX_NAMES = 8
const NOT_TYPED = /^(hidden|submit|checkbox|file)$/

function groupsOf<Item>(pairs: [string, Item][]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>()
  for (const [name, it] of pairs) groups.get(name)?.push(it) ?? groups.set(name, [it])
  return groups
}

/** The form that a request came from, with the names by which a call will find it again. */
async function formOf(draft: Draft, sent: string[]) {
  const { url } = draft.seen
  const pages = readsBefore(draft, draft.seen).filter((it) => it.reply?.isPage)
  for (const page of pages.slice(0, MAX_PAGES)) {
    const all = await page.reply?.forms()
    let best: { page: Seen; form: Form; has: string[]; score: number } | undefined
    for (const form of all?.forms ?? []) {
      const types = new Map(form.fields.map((it) => [it.name, it.type]))
      const shared = sent.filter((it) => types.has(it))
      const isSentThere =
        URL.parse(form.action)?.pathname === url.pathname && form.method === 'POST'
      const isEnough = isSentThere
        ? shared.length >= sent.length / 2
        : shared.length >= Math.max(2, 0.8 * sent.length)
      const score = shared.length + Number(isSentThere) + Number(form.action === url.href)
      if (!isEnough || shared.length === 0 || score <= (best?.score ?? 0)) continue
      // Which hidden fields a form has may depend on its record.
      const shown = shared.filter((it) => types.get(it) !== 'hidden')
      const typed = shown.filter((it) => !/^(checkbox|radio|select)$/.test(types.get(it) ?? ''))
      const has = (typed.length > 0 ? typed : shared)
        .filter((it) => mayKeep(draft, it))
        .slice(0, MAX_NAMES)
      // One form for each row of a list cannot be told apart, so its fields become arguments.
      if (all && formWith(all, has, url) === form && !hasTwin(all.forms, form))
        best = { page, form, has, score }
    }
    if (best) return best
  }
  return undefined
}

function hasTwin(forms: Form[], form: Form): boolean {
  const namesOf = ({ fields }: Form) => fields.map((it) => it.name).join()
  return forms.some(
    (it) => it !== form && it.action === form.action && namesOf(it) === namesOf(form),
  )
}

function descriptionOf(controls: FormField[]): string {
  const options = controls.flatMap((it) => it.options ?? [])
  const choices = options.map(({ value, label }) =>
    label && label !== value ? `${value} (${label})` : value,
  )
  // A list's rows are its present records, and those are no choices to keep.
  const isRows = controls.length > 1 && options.every((it) => /^\d+$/.test(it.value))
  const label = controls.length === 1 ? (controls[0]?.label ?? '') : ''
  return choices.length > 0 && !isRows && choices.length <= 12
    ? `${label} One of: ${choices.join(', ')}.`.trim()
    : label
}

export async function formBody(
  draft: Draft,
  type: 'form' | 'multipart',
  recorded: Field[],
): Promise<ReplayBody> {
  const { seen, job } = draft
  const sent = groupsOf(recorded.filter(([, it]) => typeof it === 'string' || it.fileName))
  const found = await formOf(draft, [...sent.keys()])
  const controls = groupsOf(
    found?.form.fields.map((it): [string, FormField] => [it.name, it]) ?? [],
  )
  const read = found && (await readOf(draft, found.page))
  const spot = { draft, seen, in: 'field', depth: 0 } as const
  const fields: [string, ReplayValue][] = []
  const omit = [...controls].flatMap(([name, its]) =>
    !sent.has(name) && its.some((it) => it.values.length > 0) && mayKeep(draft, name) ? name : [],
  )

  for (const [name, values] of sent) {
    const own = controls.get(name) ?? []
    const texts = values.map((it) => (typeof it === 'string' ? it : ''))
    const [text = ''] = texts
    const isOf = (pattern: RegExp) => own.length > 0 && own.every((it) => pattern.test(it.type))
    if (own.some((it) => it.type === 'password') && text) throw new Unusable(NEEDS_PASSWORD)
    const isShown = own.length > 0 && !isOf(NOT_TYPED)
    const wasTyped = isShown && job.typed.has(plain(text))
    const isSame = String(own.flatMap((it) => it.values).map(plain)) === String(texts.map(plain))
    // After a preview, the form that was sent has other tokens than the one that was first loaded.
    const isGiven =
      isOf(/^hidden$/) &&
      !job.typed.has(plain(text)) &&
      own[0]?.values[0] &&
      (isToken({ ...spot, name }, text) || isRevisionName(name) || isGenerated(own[0].values[0]))
    const isList =
      own.filter((it) => it.type === 'checkbox').length > 1 ||
      (isOf(/^select$/) && texts.length > 1)
    const isAction = isOverride(name) || isActionName(name)
    if (typeof values[0] !== 'string') {
      const description = descriptionOf(own)
      fields.push([name, addArgument(draft, { name, value: '', type: 'file', description })])
    } else if (own.length > 0 && !isAction && !wasTyped && (isSame || isGiven)) {
      // The fresh form gives it.
    } else if (isList && !isAction) {
      const description = `A list. ${descriptionOf(own)}`.trim()
      fields.push([name, addArgument(draft, { name, value: texts, description })])
    } else if (
      isOf(/^(submit|checkbox|hidden)$/) &&
      !isOf(/^hidden$/) &&
      mayKeep(draft, [name, texts])
    ) {
      for (const it of texts) fields.push([name, it])
    } else if (
      isShown &&
      texts.length === 1 &&
      text &&
      !isAction &&
      !job.secrets.isPasswordIn(text)
    ) {
      const wanted = { name, value: text, description: descriptionOf(own) }
      fields.push([name, argumentWith(draft, name, text) ?? addArgument(draft, wanted)])
    } else
      fields.push(
        ...(await pairsFrom(
          spot,
          texts.map((it) => [name, it]),
        )),
      )
  }

  const crlf = type === 'multipart' || seen.by === 'document' || /%0D%0A/i.test(seen.text)
  if (!found || read === undefined) return { type, fields, crlf }
  draft.notes.add(
    'It sends the form’s other fields, hidden ones included, as the page then has them.',
  )
  return { type, fields, crlf, from: { read, has: found.has, omit } }
}
