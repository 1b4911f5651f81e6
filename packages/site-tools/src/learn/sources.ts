// Finds where the site gave a value, so that each call can fetch it from there.
import {
  type ReplayPlace,
  type ReplayStep,
  type SiteReply,
  textAt,
} from '@workbench/api-tools/replay'
import { isRecord } from '@workbench/common'
import { isActingGet } from './actions.ts'
import { argumentWith, type Draft, mayKeep } from './draft.ts'
import { MAX_DEPTH, type Seen } from './seen.ts'

export interface Source {
  seen: Seen
  place: ReplayPlace
}

const MAX_TRIED = 8
const HEADERS = ['etag', 'last-modified', 'x-csrf-token', 'x-xsrf-token']
/** A name and what stands between it and its value, as in `csrfToken: '` or `&nonce=`. */
const LEAD = /[a-z_][\w-]{0,40}["']?(?:\s{0,3}[:=,(]\s{0,3}["']|=|" value="|" content=")$/i

/** The earlier GETs that a call could repeat: those that it makes already, and then the latest. */
export function readsBefore({ job, reads }: Draft, { position }: Seen): Seen[] {
  const isGood = (it: Seen) =>
    it.position < position &&
    it.method === 'GET' &&
    it.reply?.status !== undefined &&
    /^(200|304)$/.test(String(it.reply.status)) &&
    !isActingGet(it)
  return [...new Set([...reads.map((it) => it.seen), ...job.all.toReversed()])].filter(isGood)
}

/** The steps to a value. A list's order changes, so an item is found only by an id that is an argument. */
function stepsTo(
  draft: Draft,
  json: unknown,
  isIt: (key: string, value: unknown) => boolean,
  depth = 0,
): ReplayStep[] | undefined {
  if (depth > MAX_DEPTH) return undefined
  for (const item of Array.isArray(json) ? json.filter(isRecord) : []) {
    const is = item.id === undefined ? undefined : argumentWith(draft, 'id', item.id)
    const rest = is && stepsTo(draft, item, isIt, depth + 1)
    if (rest) return [{ where: 'id', is }, ...rest]
  }
  for (const [key, value] of isRecord(json) ? Object.entries(json) : []) {
    const rest = isIt(key, value) ? [] : stepsTo(draft, value, isIt, depth + 1)
    if (rest && key !== '__proto__' && mayKeep(draft, key)) return [key, ...rest]
  }
  return undefined
}

async function* placesIn(draft: Draft, reply: SiteReply, text: string, probe: string) {
  if (reply.isPage) {
    const { forms, loose, meta } = await reply.forms()
    for (const [name, value] of meta) if (value === text) yield { meta: name }
    for (const it of [...forms.flatMap((form) => form.fields), ...loose]) {
      if (it.values[0] === text && mayKeep(draft, it.name)) yield { field: it.name }
    }
  }
  let at = -1
  for (let tried = 0; tried < MAX_TRIED && text.length >= 6; tried++) {
    at = reply.text.indexOf(probe, at + 1)
    if (at < 0) return
    // Escapes may make the start of the value longer than it is.
    const start = at - text.indexOf(probe)
    for (const end of [start, ...['"', "'", '='].map((it) => reply.text.lastIndexOf(it, at) + 1)]) {
      const after = LEAD.exec(reply.text.slice(Math.max(end - 60, 0), end))?.[0]
      if (!after || !mayKeep(draft, after)) continue
      for (const before of after.endsWith('=') ? '&"\'' : after.slice(-1)) yield { after, before }
    }
  }
}

/** Where the value of `name` stood in a reply before `seen`. */
export async function sourceOf(
  draft: Draft,
  seen: Seen,
  name: string,
  value: unknown,
): Promise<Source | undefined> {
  if (draft.searches-- <= 0) return undefined
  const text = String(value)
  // A page may escape a value's punctuation, but not its letters and digits.
  const probe = (text.match(/[a-z\d]+/gi) ?? []).reduce((a, b) => (b.length > a.length ? b : a), '')
  // A short value, such as a revision's number, is told from others by its name.
  const isShort = text.length < 6
  const isIt = (key: string, it: unknown) =>
    (typeof it !== 'object' || it instanceof Number) &&
    String(it) === text &&
    (!isShort || key === name)
  let tried = 0
  for (const earlier of readsBefore(draft, seen)) {
    const { reply, json } = earlier
    const header = HEADERS.find((it) => reply?.headers.get(it) === text)
    if (header) return { seen: earlier, place: { header } }
    if (!reply || !probe || !reply.text.includes(isShort ? name : probe)) continue
    if (++tried > MAX_TRIED) return undefined
    const at = json ? stepsTo(draft, json, isIt) : undefined
    if (at) return { seen: earlier, place: { at } }
    if (json) continue
    for await (const place of placesIn(draft, reply, text, probe)) {
      const isNamed = !isShort || Object.values(place)[0] === name
      if (isNamed && (await textAt(reply, place)) === text) return { seen: earlier, place }
    }
  }
  return undefined
}
