// Tells a path's ids, names and typed text from the words of the app's own routes.
import { unescape as percentDecode } from 'node:querystring'
import { addArgument, argumentWith, type Draft, wasShown } from './draft.ts'
import { madeId } from './made.ts'
import type { Seen } from './seen.ts'
import {
  FILLERS,
  FORMAT,
  isFileName,
  isGenerated,
  isHexId,
  isPlural,
  isRouteWord,
  SCRIPT,
  singular,
  UUID,
} from './words.ts'

const PAGES_SEARCHED = 4

const isNoun = (text: string) => /^users?$/.test(text) || !isRouteWord(text)

const isId = (text: string) =>
  /^\d+(-[\w-]+)?$|^[A-Z]{2,}-\d+$/.test(text) || isHexId(text) || isGenerated(text)

/** Whether a page links to the path under the name of its last segment, as a breadcrumb does. */
function isLinkText(pages: string[], path: string, name: string): boolean {
  return pages.some((html) => {
    for (let at = html.indexOf(`${path}"`); at >= 0; at = html.indexOf(`${path}"`, at + 1)) {
      const link = /^[^>]*>(.*?)<\/a>/s.exec(html.slice(at, at + 1500))?.[1]
      if (link?.replace(/<[^<>]*>/g, '').trim() === name) return true
    }
    return false
  })
}

/** Where a file's path starts among the segments, if they end in one. */
function fileStart({ job }: Draft, segments: string[]): number {
  const known = segments.findIndex(
    (_, at) => at > 1 && job.names.get(segments.slice(at).join('/')) === 'path',
  )
  const last = segments.at(-1) ?? ''
  if (known > 0 && !isRouteWord(segments[known] ?? '')) return known
  return isFileName(last) && segments.length > 2 ? segments.length - 1 : -1
}

/** A path template, such as `/{owner}/{repo}/issues`. With `fixed`, its new arguments keep their values. */
export function pathOf(draft: Draft, seen: Seen, fixed = false): string {
  const { job } = draft
  const written = seen.url.pathname.split('/')
  const segments = written.map((it) => percentDecode(it))
  const pages = job.all
    .filter((it) => it.by === 'document' && it.position <= seen.position && it.reply?.isPage)
    .slice(-PAGES_SEARCHED)
    .map((it) => it.reply?.text ?? '')

  function variable(name: string, value: string, type?: 'path') {
    const description = job.typed.get(value)?.label
    const found = argumentWith(draft, name, value)
    return `{${(found ?? addArgument(draft, { name, value, type, description, fixed })).arg}}`
  }

  function isTyped(text: string): boolean {
    const typed = job.typed.get(text)
    // What was typed may also be a word of the route, which the page had used before.
    const isOld = (it: Seen) =>
      it.at < (typed?.at ?? 0) && it.url.pathname.split('/').includes(text)
    return typed !== undefined && !job.all.some(isOld)
  }

  function isName(at: number, text: string): boolean {
    const isLinked = isLinkText(pages, written.slice(0, at + 1).join('/'), text)
    // A project may be named `dashboard`, but then it comes after its owner.
    if (isRouteWord(text)) return isLinked && at > 1 && isName(at - 1, segments[at - 1] ?? '')
    if (SCRIPT.test(text)) return false
    const before = segments[at - 1] ?? ''
    const isInList = isPlural(before) && !isRouteWord(before)
    const isNamed = job.names.has(text) && (isInList || !isPlural(text))
    const isLast = at === segments.length - 1
    const hasSlugForm = isLast ? /[\d\s:.-]|[^ -~]/.test(text) : !isPlural(text)
    return isNamed || (isInList && hasSlugForm) || isLinked
  }

  function nameAt(at: number, text: string): string {
    const before = segments[at - 1] ?? ''
    const isLeading = segments.slice(1, at).every((it) => FILLERS.has(it))
    // Code forges put a record under its owner, with no word of the route between them.
    const next = segments[at + 1]
    if (next && !template.includes('{owner}') && isName(at + 1, next)) return 'owner'
    if (template.at(-1) === '{owner}') {
      return pages.some((it) => /repositor(y|ies)/i.test(it)) ? 'repo' : 'project'
    }
    if (isLeading || template.at(-1)?.includes('{')) return job.names.get(text) ?? 'name'
    return isRouteWord(before) ? 'name' : singular(before)
  }

  function segmentAt(at: number): string {
    const whole = segments[at] ?? ''
    const ending = isTyped(whole) ? '' : (FORMAT.exec(whole)?.[0] ?? '')
    const text = whole.slice(0, whole.length - ending.length)
    const noun = segments
      .slice(0, at)
      .findLast((it, n) => !template[n]?.includes('{') && isNoun(it))
    const idName = noun ? `${singular(noun)}_id` : 'id'
    const isWrite = seen === draft.seen && /^(PUT|POST)$/.test(seen.method)
    const isOwnId = UUID.test(text) && isWrite && seen.method === 'PUT' && pages.length > 0
    if (draft.made.has(text) || (isOwnId && wasShown(draft, text) === false)) {
      return `{${madeId(draft, text).arg}}${ending}`
    }
    if (isTyped(text)) return variable('name', text) + ending
    if (isId(text) || job.secrets.isIn(text)) return variable(idName, text) + ending
    const isKnown = draft.arguments.some((it) => it.text === text) && seen !== draft.seen
    if (text && (isKnown || isName(at, text))) return variable(nameAt(at, text), text) + ending
    // A name that a write ends with, and that comes with a format, is where it saves.
    if (ending && isWrite && at > 2 && !isRouteWord(text) && !isPlural(text))
      return variable('name', whole)
    return written[at] ?? ''
  }

  const start = fileStart(draft, segments)
  const template: string[] = []
  for (const at of segments.keys()) {
    if (at === start) {
      // Some sites take a path's slashes encoded, in one segment.
      const type = /%2f/i.test(written[at] ?? '') ? undefined : 'path'
      template.push(variable('path', segments.slice(at).join('/'), type))
      break
    }
    template.push(segmentAt(at))
  }
  return template.join('/')
}
