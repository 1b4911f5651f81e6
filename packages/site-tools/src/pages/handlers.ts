import { messageOf } from '@workbench/common'
import {
  excerpt,
  type FileRef,
  numericCursor,
  openFile,
  type PageRequest,
  pageFromStart,
  saveFile,
  stringifyJson,
  type ToolContext,
  ToolError,
  wantsFile,
} from '@workbench/plugin-sdk'
import { type Page, readPage } from './page.ts'
import { readContent } from './reply.ts'
import { type Arrival, follow, type Request } from './request.ts'
import { checkHeaders, checkOnlyReads, locate, pathOf, refuse, type Site } from './site.ts'
import { entriesOf, type Fields, type Filling, formBody, submission, urlEncoded } from './submit.ts'

interface Target {
  path: string
  query?: Fields
  headers?: Record<string, string>
  form?: string
  button?: string
}

interface Sending extends Target {
  method?: string
  fields?: Fields
  json?: unknown
  body?: string | FileRef
  next?: Filling[]
}

/** Pages first, since a site that has both gives its links and forms only there. */
const ACCEPT = 'text/html, application/json;q=0.9, */*;q=0.8'
const BRIEF = { limit: 1000 }
/** A page that answers a write has no address to read it at, so more of it is given. */
const MAX_ANSWER = 10_000
const MAX_LISTED = 20

function urlOf(site: Site, path: string, query?: Fields): URL {
  const url = locate(site, path)
  const added = urlEncoded(entriesOf(query))
  if (added) url.search += (url.search ? '&' : '') + added
  return url
}

/** Adds the headers that a browser would, under those that the agent gave. */
function withHeaders(request: Request, given: Headers, accept = ACCEPT): Request {
  const { method, url, headers } = request
  headers.set('accept', accept)
  if (method !== 'GET') {
    // Many frameworks refuse a write that does not say which page it came from.
    headers.set('origin', url.origin)
    if (!headers.has('referer')) headers.set('referer', `${url.origin}/`)
  }
  for (const [name, value] of given) headers.set(name, value)
  return request
}

const getOf = (url: URL): Request => ({ method: 'GET', url, headers: new Headers() })

async function fillForm(ctx: ToolContext, site: Site, url: URL, filling: Filling) {
  checkOnlyReads(site, url)
  const arrival = await follow(ctx, site, withHeaders(getOf(url), new Headers()))
  return fillFormAt(ctx, site, arrival, filling)
}

async function fillFormAt(ctx: ToolContext, site: Site, arrival: Arrival, filling: Filling) {
  const content = await readContent(ctx, site, arrival, BRIEF)
  if ('html' in content) return submission(ctx, site, content.html, filling)
  const why = arrival.stopped?.note ?? 'With "form", the path is that of the page that shows it.'
  throw refuse(`${pathOf(site, arrival.url)} gave no page, so no form was sent. ${why}`)
}

export async function get(ctx: ToolContext, site: Site, args: Target & PageRequest) {
  const { path, query, form, button } = args
  const headers = checkHeaders(args.headers)
  const enough = wantsFile(ctx) ? undefined : numericCursor(args.cursor) + args.limit + 1
  const request = form
    ? await fillForm(ctx, site, urlOf(site, path), { form, fields: query, button })
    : getOf(urlOf(site, path, query))
  if (request.method !== 'GET') {
    throw refuse(`This form is a POST, so nothing was sent. Submit it with ${site.name}__send.`)
  }
  checkOnlyReads(site, request.url)
  const arrival = await follow(ctx, site, withHeaders(request, headers))
  const content = await readContent(ctx, site, arrival, args)
  if ('json' in content) return content.json
  const at = pathOf(site, arrival.url)
  if ('other' in content) return { path: at, ...content.other }

  const { title, note, markdown } = await readPage(site, content.html, enough)
  if (wantsFile(ctx)) {
    const file = await saveFile(ctx, { name: `${site.name}.md`, body: markdown })
    return { path: at, title, note, ...file }
  }
  const { text, nextCursor } = pageFromStart(markdown, args)
  return { path: at, title, note, markdown: text, nextCursor }
}

async function requestOf(ctx: ToolContext, site: Site, args: Sending): Promise<Request> {
  const { method = 'POST', form, fields, button, json, body } = args
  const url = urlOf(site, args.path, args.query)
  const bodies = [form ?? fields, json, body].filter((it) => it !== undefined).length
  if (bodies > 1) throw refuse('Give only one of "json", "body", and "fields" or "form".')
  if (form !== undefined) {
    if (method !== 'POST') throw refuse('A form has its own method. Leave "method" out.')
    return fillForm(ctx, site, url, { form, fields, button })
  }
  if (button !== undefined) throw refuse('"button" needs "form", the id of the form that has it.')
  if (bodies === 0) return { ...getOf(url), method }
  if (method === 'GET') throw refuse('A GET has no body. Use "query".')

  const file = typeof body === 'object' ? await openFile(ctx, body) : undefined
  const sent =
    (fields && (await formBody(ctx, entriesOf(fields)))) ||
    (file && { type: file.type, body: file }) ||
    (typeof body === 'string'
      ? { type: 'text/plain; charset=utf-8', body }
      : { type: 'application/json', body: stringifyJson(json) })
  return { method, url, headers: new Headers({ 'content-type': sent.type }), body: sent.body }
}

/** The forms that a call could go on with, since the Markdown may end before them. */
function nextStepsOn({ forms }: Page) {
  const steps = forms.filter((it) => it.method === 'POST').slice(0, MAX_LISTED)
  if (steps.length === 0) return undefined
  const unique = (names: string[]) => [...new Set(names)].slice(0, MAX_LISTED)
  return {
    forms: steps.map(({ key, fields, buttons }) => ({
      form: key,
      fields: unique(fields.flatMap((it) => (/^(hidden|submit)$/.test(it.type) ? [] : it.name))),
      buttons: unique(buttons.map((it) => it.label)),
    })),
    note: 'If this page is a preview or asks you to confirm, repeat the call with its form in "next". That sends this step again.',
  }
}

async function outcomeOf(ctx: ToolContext, site: Site, arrival: Arrival, isAnswer = false) {
  const content = await readContent(ctx, site, arrival, { limit: 20_000 })
  const end = { status: arrival.response.status, path: pathOf(site, arrival.url) }
  if ('json' in content) return { ...end, ...content }
  if ('other' in content) return { ...end, ...content.other }
  const page = await readPage(site, content.html, 200_000)
  const notices = page.notices()
  return {
    ...end,
    title: page.title,
    notices: notices.length > 0 ? notices : undefined,
    markdown: excerpt(page.content(), isAnswer ? MAX_ANSWER : BRIEF.limit),
    ...(isAnswer && nextStepsOn(page)),
  }
}

export async function send(ctx: ToolContext, site: Site, args: Sending) {
  const headers = checkHeaders(args.headers)
  const accept = args.json === undefined ? ACCEPT : 'application/json, */*;q=0.8'
  let request = withHeaders(await requestOf(ctx, site, args), headers, accept)
  for (const [done, filling] of (args.next ?? []).entries()) {
    const arrival = await follow(ctx, site, request)
    const filled = await fillFormAt(ctx, site, arrival, filling).catch((error) => {
      const why = messageOf(error).replace(', so nothing was sent', '')
      throw new ToolError('TOOL_FAILED', `Step ${done + 1} was sent, but not the next. ${why}`)
    })
    request = withHeaders(filled, headers)
  }
  const sent = await follow(ctx, site, request, (next) => next.method !== 'GET')
  const { status } = sent.response
  if (status >= 400) return outcomeOf(ctx, site, sent)
  try {
    const last = sent.next ? await follow(ctx, site, sent.next) : sent
    const isAnswer = !sent.next && request.method !== 'GET'
    return { ...(await outcomeOf(ctx, site, last, isAnswer)), redirected: sent.next && true }
  } catch (error) {
    // The site has acted on the request, and an error would invite a second try.
    const note = `The request was accepted, but what came after it could not be read. ${messageOf(error)}`
    return { status, path: pathOf(site, (sent.next ?? sent).url), note }
  }
}
