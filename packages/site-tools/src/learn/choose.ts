// Picks the requests that mattered out of all that a page made.
import { unescape as percentDecode } from 'node:querystring'
import { errorIn, wordsOf } from '@workbench/api-tools/replay'
import { actionOf, endOf, graphqlOf, isActingGet, methodOf } from './actions.ts'
import type { Job } from './draft.ts'
import { eachLeaf, pairsOf, type Seen } from './seen.ts'
import { isCsrfName, isGenerated, isSearchName, isTextName, plain } from './words.ts'

export interface Choice {
  /** The likeliest is first. */
  chosen: Seen[]
  left: { seen: Seen; reason: string }[]
}

const ASSET = /\.(js|mjs|css|map|ts|png|jpe?g|gif|svg|webp|ico|woff2?|ttf|wasm)$/
const TELEMETRY =
  /\b(telemetry|analytics|metrics|collect|beacon|track|tracking|rum|envelope|stats|ping|heartbeat|keep ?alive|poll|polling|socket io|sockjs|csp report|presence|typing)\b/
const INCIDENTAL =
  /\b(preview|markup|render|validate|autosave|autocomplete|suggest(ions)?|checkpoints?|redirect|draft(del)?|lock|unlock)\b/
const LAYOUT = /layout|\b(view|panel|sidebar|collapsed|scroll|zoom|widgets?|recents?|dock)\b/
const LOGIN =
  /\b(log ?(in|on|out)|sign ?(in|out)|oauth2?|saml|sso|two factor|2fa|mfa|auth (token|refresh))\b|^sessions?$/
const MAX_RESULTS = 3

/** Every text in a request's address and body, with its name. */
function textsOf(seen: Seen): [string, string][] {
  const texts = pairsOf(seen)
  if (seen.body?.type === 'text') texts.push(['text', seen.body.text])
  if (seen.body?.type === 'json')
    eachLeaf(seen.body.json, (key, it) => texts.push([key, String(it)]))
  return texts
}

/** The typed values that it carries. */
function typedIn({ typed }: Job, seen: Seen): string[] {
  if (typed.size === 0) return []
  const texts = [
    ...textsOf(seen).map(([, it]) => it),
    ...seen.url.pathname.split('/').map((it) => percentDecode(it)),
  ].map(plain)
  const [whole, joined] = [new Set(texts), texts.join('\0')]
  const holds = (text: string) =>
    text.length > 3 &&
    [text, JSON.stringify(text).slice(1, -1), Buffer.from(text).toString('base64')].some((it) =>
      joined.includes(it),
    )
  return [...typed.keys()].filter((it) => whole.has(it) || holds(it))
}

/** The same for two requests that do the same to different records. */
function shapeOf({ typed }: Job, seen: Seen): string {
  const isValue = (it: string) =>
    /^\d+$/.test(it) || isGenerated(it) || typed.has(percentDecode(it))
  const path = seen.url.pathname.split('/').map((it) => (isValue(it) ? '*' : it))
  const names = pairsOf(seen).flatMap(([name]) => (/^[\d._]+$/.test(name) ? [] : name))
  return JSON.stringify([
    methodOf(seen),
    seen.url.origin,
    path,
    [...new Set(names)].sort(),
    actionOf(seen),
  ])
}

function isLayout(seen: Seen): boolean {
  const keys =
    seen.body?.type === 'json' ? (seen.text.slice(0, 5000).match(/"[\w:/@.-]+":/g) ?? []) : []
  const isPersonal = /\b(settings?|pref(erence)?s|workspaces?|state|ui|layouts?)\b/.test(
    wordsOf(seen.url.pathname).join(' '),
  )
  return isPersonal && seen.by === 'script' && keys.some((it) => LAYOUT.test(wordsOf(it).join(' ')))
}

export const isWrite = (seen: Seen) =>
  graphqlOf(seen)?.isMutation ?? (seen.method === 'GET' ? isActingGet(seen) : true)

/** Whether a form only led to a page that asks again, whose own form repeats what it said. */
function isFirstStep({ all }: Job, seen: Seen): boolean {
  if (seen.by !== 'document' || seen.method === 'GET' || !seen.reply?.isPage || seen.reply.location)
    return false
  const next = all.find((it) => it.by === 'document' && it.position > seen.position)
  const saidBy = (it: Seen) =>
    pairsOf(it).flatMap(([name, text]) =>
      /^0?$/.test(text) || isCsrfName(name) ? [] : `${name}=${text}`,
    )
  const [said, again] = [saidBy(seen), new Set(next?.method === 'POST' ? saidBy(next) : [])]
  return said.length > 0 && said.filter((it) => again.has(it)).length > 0.6 * said.length
}

function hasFailed({ reply, json }: Seen): boolean {
  return (
    !reply || reply.status >= 400 || reply.status === 307 || reply.status === 308 || !!errorIn(json)
  )
}

export function choose(job: Job): Choice {
  const groups = new Map<string, Seen[]>()
  const left = new Map<string, Choice['left'][number]>()
  for (const seen of job.all) {
    if (
      /^(OPTIONS|HEAD)$/.test(seen.method) ||
      (seen.method === 'GET' && ASSET.test(seen.url.pathname))
    )
      continue
    const shape = shapeOf(job, seen)
    if (!hasFailed(seen)) groups.get(shape)?.push(seen) ?? groups.set(shape, [seen])
    else if (isWrite(seen)) {
      const how = seen.reply ? `with status ${seen.reply.status}` : 'without an answer'
      left.set(shape, { seen, reason: `It failed in the recording, ${how}.` })
    }
  }

  const scored: { seen: Seen; score: number; typed: string[]; writes: boolean }[] = []
  const doubtful: Seen[] = []
  const results: Seen[] = []
  for (const [shape, group] of groups) {
    left.delete(shape)
    const seen = group.findLast((it) => typedIn(job, it).length > 0) ?? (group.at(-1) as Seen)
    const typed = typedIn(job, seen)
    const writes = isWrite(seen)
    const action = actionOf(seen).join(' ')
    const words = `${endOf(seen).join(' ')} ${action}`.trim()
    const leave = (reason: string) => writes && left.set(shape, { seen, reason })
    const texts = textsOf(seen)
    const isSearch =
      typed.length > 0 || texts.some(([name, it]) => isSearchName(name) && it && !it.includes('{'))
    const isRepeated =
      group.length >= 4 &&
      new Set(group.map((it) => it.text + it.url.pathname)).size === 1 &&
      !isSearch &&
      seen.by === 'script'
    const isTelemetry =
      TELEMETRY.test(words) && (typed.length === 0 || !/track|stats|collect/.test(words))
    if (isTelemetry || isRepeated) continue
    if (LOGIN.test(words) || LOGIN.test(wordsOf(seen.url.pathname).slice(-2).join(' '))) {
      if (seen.method !== 'GET')
        leave('It is part of logging in or out, and may need a password, which a tool never holds.')
    } else if (isLayout(seen)) leave('It saves the layout of the page.')
    else if (isFirstStep(job, seen))
      leave('It only led to a preview, or to a page that asks again.')
    else if (INCIDENTAL.test(words)) {
      leave('It looks like a preview, a lock or a draft that the page makes by itself.')
      const isJob = /^(un)?lock$/.test(words) || (/draft|autosave/.test(words) && typed.length > 0)
      if (writes && isJob) doubtful.push(seen)
    } else if (writes || isSearch) {
      const hasText = texts.some(([name, it]) => it && isTextName(name))
      const score =
        4 * Math.min(typed.length, 3) +
        6 * Number(writes) +
        2 * Number(hasText) +
        Number(seen.by === 'document')
      // A script's GET of an address such as `/watch` more often asks for a state than changes it.
      const isUnsure = writes && seen.method === 'GET' && seen.by === 'script'
      if (writes || !seen.reply?.location)
        scored.push({ seen, score: isUnsure ? score - 6 : score, typed, writes })
    } else if (seen.by === 'document' ? seen.reply?.isPage : seen.json) results.push(seen)
  }

  // After a write, a page loads what it has just saved, and that is no search.
  const written = new Set(scored.flatMap((it) => (it.writes ? it.typed : [])))
  const chosen = scored
    .filter((it) => it.writes || !it.typed.some((text) => written.has(text)))
    .sort((a, b) => b.score - a.score || b.seen.position - a.seen.position)
    .map((it) => it.seen)
  if (chosen.length > 0) return { chosen, left: [...left.values()] }
  // With no write and no search, the job was to lock something or save a draft, or else to look at something.
  const latest = results.sort((a, b) => b.position - a.position)
  const page = latest.find((it) => it.by === 'document')
  const data = latest.filter((it) => it.by === 'script' && it.position > (page?.position ?? -1))
  const isRich = (page?.reply?.text.length ?? 0) > (data[0]?.reply?.text.length ?? 0) * 10
  const shown = page ? (isRich ? [page, ...data] : [...data.slice(0, MAX_RESULTS - 1), page]) : data
  return {
    chosen: doubtful.length > 0 ? doubtful : shown.slice(0, MAX_RESULTS),
    left: [...left.values()].filter((it) => !doubtful.includes(it.seen)),
  }
}
