import { isRecord, stringifyJson } from '@workbench/common'
import {
  type Content,
  joinBody,
  multipartBody,
  openFile,
  type StreamedBody,
  type ToolContext,
  ToolError,
} from '@workbench/plugin-sdk'
import { isOverride, OVERRIDE_REFUSED } from '../http/overrides.ts'
import { refusal, textOf } from '../http/styles.ts'
import { isFileRef } from '../schema/check.ts'
import type { Replay, ReplayBody } from './format.ts'
import { formWith, type SiteReply } from './reply.ts'
import { type Evaluate, missing } from './values.ts'

type FormBody = Extract<ReplayBody, { fields: unknown }>

export interface WrittenBody {
  content: string | StreamedBody
  type: string
  /** Tells whether two bodies say the same. */
  text: string
}

interface Call {
  ctx: ToolContext
  replay: Replay
  url: URL
  evaluate: Evaluate
  replies: SiteReply[]
}

/** What a browser would send for the fields of the fresh form that the call does not fill in. */
async function untouchedFields({ from, fields }: FormBody, { replies, url }: Call) {
  const page = from && replies[from.read]
  if (!from || !page) return []
  const form = formWith(await page.forms(), from.has, url)
  if (!form) throw missing('the form that was recorded', page)
  const taken = new Set([...from.omit, ...fields.map(([name]) => name)])
  return form.fields
    .filter(({ name }) => !taken.has(name) && !isOverride(name))
    .flatMap(({ name, values }) => values.map((value): [string, unknown] => [name, value]))
}

/** A form is read and sent as UTF-8, so a site that uses another charset would store garbled text. */
function refuseMisspelt(pairs: [string, unknown][], page: SiteReply | undefined): void {
  const declared = `${page?.headers.get('content-type')} ${page?.text.slice(0, 1024)}`
  const charset = /charset=["']?([\w-]+)/i.exec(declared)?.[1] ?? 'utf-8'
  if (/^utf-?8$/i.test(charset)) return
  const [name] = pairs.find(([, value]) => /\P{ASCII}/u.test(textOf(value))) ?? []
  if (name === undefined) return
  const message = `Nothing was changed. The form is in ${charset}, so only ASCII can be sent, and ${name} has other characters. Use the browser.`
  throw new ToolError('TOOL_FAILED', message)
}

async function writeForm(body: FormBody, call: Call): Promise<WrittenBody> {
  const pairs = await untouchedFields(body, call)
  for (const [name, value] of body.fields) {
    for (const it of [await call.evaluate(value)].flat()) pairs.push([name, it])
  }
  refuseMisspelt(pairs, body.from && call.replies[body.from.read])
  const written = (value: unknown) =>
    body.crlf ? textOf(value).replace(/\r\n?|\n/g, '\r\n') : textOf(value)
  const text = String(
    new URLSearchParams(pairs.map(([name, value]): [string, string] => [name, written(value)])),
  )
  if (body.type === 'form')
    return { content: text, type: 'application/x-www-form-urlencoded', text }

  const files = new Set(call.replay.arguments.flatMap((it) => (it.type === 'file' ? it.name : [])))
  const fileFields = new Set(
    body.fields.flatMap(([name, it]) => (files.has(Object(it).arg) ? name : [])),
  )
  const parts = new Map<string, (string | (Content & { name?: string }))[]>()
  for (const [name, value] of pairs) {
    const file = isFileRef(value) && fileFields.has(name) && (await openFile(call.ctx, value))
    const asFile = fileFields.has(name) && { ...joinBody([textOf(value)], 'text/plain'), name }
    parts.set(name, parts.get(name) ?? [])
    parts.get(name)?.push(file || asFile || written(value))
  }
  const content = multipartBody(Object.fromEntries(parts))
  return { content, type: content.type ?? '', text }
}

export async function writeBody(body: ReplayBody, call: Call): Promise<WrittenBody> {
  if ('fields' in body) return writeForm(body, call)
  const value = await call.evaluate(body.value)
  if (body.type === 'text')
    return { content: textOf(value), type: 'text/plain', text: textOf(value) }
  const isSpeltOut = isRecord(body.value) && 'object' in body.value
  if (!isSpeltOut && isRecord(value) && Object.keys(value).some(isOverride)) {
    throw refusal('', OVERRIDE_REFUSED)
  }
  const text = stringifyJson(value)
  return { content: text, type: 'application/json', text }
}
