// A website seldom says that a request failed, so a reply is judged against the recorded one.
import { isRecord, stringifyJson } from '@workbench/common'
import { ToolError } from '@workbench/plugin-sdk'
import { resultOf } from '../http/result.ts'
import type { Replay, ReplayExpectation } from './format.ts'
import { pageText } from './page.ts'
import { errorIn, formWith, type SiteReply } from './reply.ts'

const LOGIN = /(^|[/=_-])(log_?in|sign[_-]?in|sessions?\/new)($|[/&?.])/i
/** With these, frameworks refuse a stale CSRF token or revision, before they change anything. */
const STALE = new Set([400, 401, 403, 409, 412, 419, 422])
/** How a line of plain text tells of a failure. */
const FAILED = /^\s*(fail(s|ed|ure)?|error|false|denied|invalid|-1)\b.{0,200}\s*$/i
const MAX_SAID = 600

/** A request as it was sent, with the page whose form it filled in. */
export interface Sent {
  request: Replay['request']
  reply: SiteReply
  formUrl?: URL
}

/** A failure. With `isRefusal`, the site is known to have changed nothing. */
export class Failure extends ToolError {
  readonly isRefusal: boolean

  constructor(message: string, status: number, isRefusal = false) {
    super(status === 429 ? 'RATE_LIMITED' : 'UPSTREAM_ERROR', message, { details: { status } })
    this.isRefusal = isRefusal
  }
}

const addressOf = (url: URL) => url.pathname + url.search

function destinationOf(location: URL, formUrl: URL | undefined) {
  const address = addressOf(location)
  if (LOGIN.test(address)) return 'login'
  if (formUrl && address === addressOf(formUrl)) return 'form'
  return address === '/' ? 'home' : 'other'
}

async function hasFormOf({ request: { body }, reply }: Sent): Promise<boolean> {
  if (!body || !('fields' in body) || !reply.isPage) return false
  const names = body.from?.has ?? body.fields.map(([name]) => name)
  return formWith(await reply.forms(), names, reply.url) !== undefined
}

/** The code of an envelope such as `{code, msg, data}`. Each site has its own for success. */
function codeIn(json: unknown): number | undefined {
  if (!isRecord(json) || 'id' in json || !('msg' in json || 'message' in json)) return undefined
  return typeof json.code === 'number' ? json.code : undefined
}

/** What to expect of later replies, given a good one. */
export async function expectationOf(sent: Sent): Promise<ReplayExpectation> {
  const { reply, formUrl } = sent
  if (reply.location) return { reply: 'redirect', to: destinationOf(reply.location, formUrl) }
  if (reply.isPage) {
    const { errors } = await pageText(reply.text, reply.url)
    return { reply: 'page', hasForm: await hasFormOf(sent), hasError: errors.length > 0 }
  }
  const json = reply.json()
  if (typeof json !== 'object' || !json)
    return { reply: 'text', ...(FAILED.test(reply.text) && { hasError: true }) }
  const keys = isRecord(json) ? Object.keys(json).filter((it) => /^[a-z_]{1,30}$/i.test(it)) : []
  const code = codeIn(json)
  return { reply: 'json', keys: keys.slice(0, 20), ...(code !== undefined && { code }) }
}

/** Cuts at a word, since half of an echoed token would slip past masking. */
function inShort(said: unknown): string {
  const text = (typeof said === 'string' ? said : stringifyJson(said)).trim()
  if (text.length <= MAX_SAID) return text
  return `${text.slice(0, Math.max(text.lastIndexOf(' ', MAX_SAID), text.lastIndexOf('"', MAX_SAID), 0))}…`
}

/** The reply's own words on what went wrong, after a colon, or else a full stop. */
export async function saidIn(reply: SiteReply): Promise<string> {
  const page = reply.isPage && (await pageText(reply.text, reply.url))
  const json = page ? undefined : reply.json()
  const said = page
    ? page.errors.join(' ') || page.title
    : (isRecord(json) && (json.message || errorIn(json))) || reply.text
  return inShort(said) ? `: ${inShort(said)}` : '.'
}

/** The result of a call, unless the reply shows that it failed or is unlike the recorded one. */
export async function outcomeOf(title: string, replay: Replay, sent: Sent, isRead: boolean) {
  const { expect } = replay
  const { reply } = sent
  const { status, location } = reply
  const advice = isRead ? '' : ' Check whether it took effect before you try again.'
  const unlike = (what: string) =>
    new Failure(`${title} did not answer as it did in the recording. It ${what}${advice}`, status)

  if (status >= 400) {
    throw new Failure(
      `${title} answered ${status}${await saidIn(reply)}`,
      status,
      STALE.has(status),
    )
  }
  if (location) {
    const to = destinationOf(location, sent.formUrl)
    const isUsual = expect.reply === 'redirect' && (to === expect.to || to === 'other')
    // These two ask for the same request at another address, so nothing has been done yet.
    if (isUsual && status !== 307 && status !== 308) return { status, location: location.href }
    throw unlike(`redirected to ${to === 'form' ? 'the form' : inShort(location.href)}.`)
  }
  if (reply.isPage) {
    const page = await pageText(reply.text, reply.url)
    const usual = expect.reply === 'page' ? expect : undefined
    if (isRead && usual) return { url: reply.url.href, title: page.title, text: page.text }
    if (!usual?.hasForm && (await hasFormOf(sent))) {
      const message = `${title} showed the form again, so it did not accept it${await saidIn(reply)}`
      throw new Failure(message, status, !usual)
    }
    if (usual && (usual.hasError || page.errors.length === 0)) {
      return { status, ...(page.title ? { title: page.title } : { text: inShort(page.text) }) }
    }
    throw unlike(`showed a page${await saidIn(reply)}`)
  }

  const json = reply.json()
  // A record that is read, such as a job's, may tell of an error that is not the request's.
  const isRecordRead =
    isRead && expect.reply === 'json' && expect.keys.filter((it) => it in Object(json)).length > 2
  if (errorIn(json) && !isRecordRead)
    throw new Failure(`${title} reported an error${await saidIn(reply)}`, status)
  const isJson = typeof json === 'object' && json !== null
  const hasKeys = (keys: string[]) => keys.length === 0 || keys.some((it) => it in Object(json))
  const isUsual =
    expect.reply === 'json'
      ? isJson && hasKeys(expect.keys) && (expect.code ?? Object(json).code) === Object(json).code
      : expect.reply === 'text' && (isRead || expect.hasError || !FAILED.test(reply.text))
  if (!isUsual) throw unlike(`answered ${status}${await saidIn(reply)}`)
  return isJson ? resultOf({ json }, undefined, false) : { status, text: reply.text || undefined }
}
