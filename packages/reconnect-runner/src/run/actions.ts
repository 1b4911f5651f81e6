import { setTimeout as sleep } from 'node:timers/promises'
import { messageOf } from '@workbench/common'
import type { Recipe, ReconnectStep } from '@workbench/plugin-sdk'
import type { Page } from 'playwright-core'
import { type Delivery, deliver, type Verdict } from '../page/deliver.ts'
import { clickPoint, focus, type Query } from '../page/locate.ts'
import { errorIn, isDown, type Traffic } from '../page/traffic.ts'
import { type ElementRef, unlessCutShort, type World } from '../page/world.ts'
import { type Failure, failure, notLoaded, unavailable } from './failure.ts'
import { expand, placeholdersIn, secretSlots } from './placeholders.ts'
import type { Site } from './site.ts'
import type { TimeLimit } from './time-limit.ts'
import type { Credentials } from './types.ts'

/** A field that was given a credential. */
interface Entered {
  selector: string
  documentId?: string
  /** The slots' labels, in quotation marks. */
  labels: string[]
  isSecret: boolean
  isCode: boolean
  /** The same for fields that were filled before one submission. */
  form: number
  /** How many requests had begun before. */
  requests: number
  /** A click or a key has followed. */
  isSent?: boolean
}

/** What the steps of one run share. */
export interface RunState {
  page: Page
  world: World
  site: Site
  recipe: Recipe
  credentials: Credentials
  traffic: Traffic
  /** The steps from the current one on. */
  remaining: ReconnectStep[]
  stepBeganAt: number
  entered: Entered[]
  /** What the page suggests has gone wrong. It is the reason, should time run out. */
  suspected?: Failure
  /** Keys of the slots that were sent to the page and not refused. */
  typed: string[]
  /** The `fill` that a `press` would follow. It has no document if it was skipped. */
  field?: { selector: string; documentId?: string }
  /** Where the present step must be done, if it says. */
  on?: URL
}

/** The time that one step has left. */
export interface StepBudget extends Omit<TimeLimit, 'cancel'> {
  signal: AbortSignal
  /** The only way to send input to the page. It refuses once the time is up. */
  send<T>(input: () => Promise<T>): Promise<T>
}

export async function perform(
  step: ReconnectStep,
  state: RunState,
  time: StepBudget,
): Promise<void> {
  state.on = step.on === undefined ? undefined : new URL(state.site.resolve(step.on))
  if ('waitFor' in step) return waitFor(step.waitFor, state, time)
  if ('waitUrl' in step) return waitUrl(step.waitUrl, state, time)

  const { field } = state
  state.field = undefined
  if ('goto' in step) return goto(step.goto, state, time)
  if ('fill' in step) return fill(step.fill, step.value, state, time)
  if ('click' in step) await click(step.click, state, time)
  else await press(step.press, field, state, time)
  for (const entered of state.entered) entered.isSent = true
  // Wait for any navigation, so that the next step does not act on the page that is being left.
  await state.world.settle()
}

/** Polls until the element is there and `use` gives something. */
function withElement<T>(
  query: Query,
  { world, page, on }: RunState,
  { signal }: StepBudget,
  use: (element: ElementRef) => Promise<T | false | null | undefined>,
): Promise<T> {
  return poll(async () => {
    const found = await world.find(query)
    signal.throwIfAborted()
    if (found === 'bad-selector') {
      throw failure('INVALID_RECIPE', `"${query.selector}" is not a CSS selector. Mend the recipe.`)
    }
    // Asked after the search, so that an element of a later page is never taken for this one's.
    if (on && !page.url().startsWith(on.href)) return false
    return found !== 'absent' && use(found).catch(unlessCutShort)
  }, signal)
}

async function goto(destination: string, { page, site, traffic }: RunState, time: StepBudget) {
  const url = site.resolve(destination)
  await page.goto(url, { waitUntil: 'commit', timeout: 0 }).catch((error) => {
    time.signal.throwIfAborted()
    const cause = errorIn(messageOf(error))
    // Chromium takes an error status with an empty body for a failure to load.
    const answer = cause === 'ERR_HTTP_RESPONSE_CODE_FAILURE' ? traffic.page : undefined
    if (answer && isDown(answer)) throw unavailable(answer)
    throw notLoaded(new URL(url).host, answer?.status ? `status ${answer.status}` : cause)
  })
}

async function waitFor(selector: string, state: RunState, time: StepBudget) {
  await withElement({ selector, use: 'see' }, state, time, async () => true)
  forgetFieldOfOtherPage(state)
}

async function waitUrl(destination: string, state: RunState, { signal }: StepBudget) {
  const prefix = state.site.resolve(destination)
  await poll(async () => state.page.url().startsWith(prefix), signal)
  forgetFieldOfOtherPage(state)
}

/** After a wait that led to another page, a `press` is meant for that page. */
function forgetFieldOfOtherPage(state: RunState) {
  if (state.field?.documentId !== state.world.documentId()) state.field = undefined
}

async function click(selector: string, state: RunState, time: StepBudget) {
  const { x, y } = await withElement({ selector, use: 'click' }, state, time, (element) =>
    element.call(clickPoint, undefined),
  )
  await time.send(() => state.page.mouse.click(x, y))
}

async function press(key: string, field: RunState['field'], state: RunState, time: StepBudget) {
  if (field) {
    // If the fill was skipped or its form sent itself, the key could submit some other form.
    const isGone = () => field.documentId !== state.world.documentId()
    const isReady = async () => {
      const found = await state.world.find({ selector: field.selector, use: 'fill' })
      return typeof found === 'object' && !isGone() && found.call(focus, undefined)
    }
    await poll(async () => (await isReady().catch(unlessCutShort)) || isGone(), time.signal)
    if (isGone()) return
  }
  await time
    .send(() => state.page.keyboard.press(key))
    .catch((error) => {
      if (!messageOf(error).includes('Unknown key')) throw error
      throw failure('INVALID_RECIPE', `"${key}" is not a key. Write a name such as Enter or Tab.`)
    })
}

async function fill(selector: string, template: string, state: RunState, time: StepBudget) {
  const placeholders = placeholdersIn(template)
  const keys = placeholders.map(({ key }) => key)
  const isCode = placeholders.some(({ kind }) => kind === 'totp')
  const isMeant = (host: string) => !state.on || state.on.hostname.replace(/\.$/, '') === host
  const hosts = keys.length > 0 ? state.site.credentialHosts.filter(isMeant) : undefined

  async function write(input: ElementRef, delivery: Delivery) {
    // The slot counts as typed beforehand, since a page that hangs never says whether it got it.
    const before = state.typed
    state.typed = [...before, ...keys]
    const verdict = await input.call(deliver, delivery)
    if (verdict !== 'written') state.typed = before
    return verdict
  }

  const read = () => expand(template, state.credentials)
  // It is read once, since a second one-time code may take a whole period to come.
  let value: string | undefined
  state.field = { selector }
  await withElement({ selector, use: 'fill' }, state, time, async (input) => {
    const documentId = state.world.documentId()
    value ??= await (isCode ? time.offTheClock(read) : read())
    const delivery = { value, hosts, deadline: time.deadline() }
    const requests = state.traffic.count
    const verdict = await time.send(() => write(input, delivery))
    throwIfRefused(verdict, state.page)
    if (verdict !== 'written') return false
    state.field = { selector, documentId }
    if (keys.length > 0) noteEntered(state, keys, { selector, documentId, isCode, requests })
    return true
  })
}

function noteEntered(
  { entered, recipe }: RunState,
  keys: string[],
  field: Omit<Entered, 'labels' | 'isSecret' | 'form'>,
) {
  const last = entered.at(-1)
  const wasSubmitted = last?.isSent && last.requests < field.requests
  const isSameForm = last && last.documentId === field.documentId && !wasSubmitted
  const slots = recipe.credentials?.filter(({ key }) => keys.includes(key)) ?? []
  entered.push({
    ...field,
    labels: slots.map(({ label }) => `“${label}”`),
    isSecret: secretSlots(recipe).some((key) => keys.includes(key)),
    form: isSameForm ? last.form : entered.length,
  })
}

function throwIfRefused(verdict: Verdict | undefined, page: Page): void {
  const { hostname } = new URL(page.url())
  if (verdict === 'wrong-host') {
    throw failure(
      'CREDENTIAL_HOST_NOT_ALLOWED',
      `The field is on ${hostname || 'a page with no host'}, and a credential goes only to a page of exactly targetDomain or a host in allowHosts. If the login is there, add it to allowHosts.`,
    )
  }
  if (verdict === 'insecure') {
    throw failure(
      'INSECURE_PAGE',
      `The field is on ${hostname} without https, so the credential was not typed. Use the site's https address.`,
    )
  }
}

const FIRST_PAUSE_MS = 20

/** Repeats `attempt`, with growing pauses, until it gives a value. Throws once `signal` aborts. */
export async function poll<T>(
  attempt: () => Promise<T | false | null | undefined>,
  signal: AbortSignal,
  longestPauseMs = 100,
): Promise<T> {
  for (let pauseMs = FIRST_PAUSE_MS; ; pauseMs = Math.min(pauseMs * 2, longestPauseMs)) {
    signal.throwIfAborted()
    const found = await attempt()
    signal.throwIfAborted()
    if (found) return found
    await sleep(pauseMs)
  }
}
