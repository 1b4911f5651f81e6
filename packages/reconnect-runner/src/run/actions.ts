import { messageOf } from '@workbench/common'
import type { ReconnectStep } from '@workbench/plugin-sdk'
import type { Page } from 'playwright-core'
import { type Delivery, deliver, type Verdict } from '../page/deliver.ts'
import { clickPoint, focus, type Query } from '../page/locate.ts'
import { type ElementRef, unlessCutShort, type World } from '../page/world.ts'
import { failure } from './failure.ts'
import { expand, placeholdersIn } from './placeholders.ts'
import { poll } from './poll.ts'
import type { Site } from './site.ts'
import type { Credentials } from './types.ts'

/** What the steps of one run share. */
export interface Stage {
  page: Page
  world: World
  site: Site
  credentials: Credentials
  /** Keys of the slots that were sent to the page and not refused. */
  typed: string[]
  /** The `fill` that a `press` would follow. It has no document if it was skipped. */
  field?: { selector: string; documentId?: string }
}

/** One step's time. */
export interface Allowance {
  signal: AbortSignal
  deadline: number
  /** The only way to send input to the page. It refuses once the time is up. */
  send<T>(input: () => Promise<T>): Promise<T>
}

export async function perform(step: ReconnectStep, stage: Stage, time: Allowance): Promise<void> {
  if ('waitFor' in step) return waitFor(step.waitFor, stage, time)
  if ('waitUrl' in step) return waitUrl(step.waitUrl, stage, time)

  const { field } = stage
  stage.field = undefined
  if ('goto' in step) return goto(step.goto, stage, time)
  if ('fill' in step) return fill(step.fill, step.value, stage, time)
  if ('click' in step) await click(step.click, stage, time)
  else await press(step.press, field, stage, time)
  // Or the next step could act on the page that is being left.
  await stage.world.settle()
}

/** Polls until the element is there and `use` gives something. */
function withElement<T>(
  query: Query,
  { world }: Stage,
  { signal }: Allowance,
  use: (element: ElementRef) => Promise<T | false | null | undefined>,
): Promise<T> {
  return poll(async () => {
    const found = await world.find(query)
    signal.throwIfAborted()
    if (found === 'bad-selector') {
      throw failure('INVALID_RECIPE', `"${query.selector}" is not a CSS selector. Mend the recipe.`)
    }
    return found !== 'absent' && use(found).catch(unlessCutShort)
  }, signal)
}

async function goto(destination: string, { page, site }: Stage, time: Allowance) {
  const url = site.resolve(destination)
  await page.goto(url, { waitUntil: 'commit', timeout: 0 }).catch((error) => {
    time.signal.throwIfAborted()
    const cause = /net::ERR_\w+/.exec(messageOf(error))?.[0] ?? 'no page came'
    throw failure(
      'NAVIGATION_FAILED',
      `${new URL(url).host} did not load (${cause}). Check that the site is up and can be reached.`,
    )
  })
}

async function waitFor(selector: string, stage: Stage, time: Allowance) {
  await withElement({ selector, use: 'see' }, stage, time, async () => true)
  forgetFieldOfOtherPage(stage)
}

async function waitUrl(destination: string, stage: Stage, { signal }: Allowance) {
  const prefix = stage.site.resolve(destination)
  await poll(async () => stage.page.url().startsWith(prefix), signal)
  forgetFieldOfOtherPage(stage)
}

/** After a wait that led to another page, a `press` is meant for that page. */
function forgetFieldOfOtherPage(stage: Stage) {
  if (stage.field?.documentId !== stage.world.documentId()) stage.field = undefined
}

async function click(selector: string, stage: Stage, time: Allowance) {
  const { x, y } = await withElement({ selector, use: 'click' }, stage, time, (element) =>
    element.call(clickPoint, undefined),
  )
  await time.send(() => stage.page.mouse.click(x, y))
}

async function press(key: string, field: Stage['field'], stage: Stage, time: Allowance) {
  if (field) {
    // If the fill was skipped or its form sent itself, the key could submit some other form.
    const isGone = () => field.documentId !== stage.world.documentId()
    const isReady = async () => {
      const found = await stage.world.find({ selector: field.selector, use: 'fill' })
      return typeof found === 'object' && !isGone() && found.call(focus, undefined)
    }
    await poll(async () => (await isReady().catch(unlessCutShort)) || isGone(), time.signal)
    if (isGone()) return
  }
  await time
    .send(() => stage.page.keyboard.press(key))
    .catch((error) => {
      if (!messageOf(error).includes('Unknown key')) throw error
      throw failure('INVALID_RECIPE', `"${key}" is not a key. Write a name such as Enter or Tab.`)
    })
}

async function fill(selector: string, template: string, stage: Stage, time: Allowance) {
  const keys = placeholdersIn(template).map(({ key }) => key)
  const hosts = keys.length > 0 ? stage.site.credentialHosts : undefined

  async function write(input: ElementRef, delivery: Delivery) {
    // Counted first, because a page that hangs or dies never says whether it got the value.
    const before = stage.typed
    stage.typed = [...before, ...keys]
    const verdict = await input.call(deliver, delivery)
    if (verdict !== 'written') stage.typed = before
    return verdict
  }

  stage.field = { selector }
  await withElement({ selector, use: 'fill' }, stage, time, async (input) => {
    const documentId = stage.world.documentId()
    const value = await expand(template, stage.credentials)
    const verdict = await time.send(() => write(input, { value, hosts, deadline: time.deadline }))
    throwIfRefused(verdict, stage.page)
    if (verdict === 'written') stage.field = { selector, documentId }
    return verdict === 'written'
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
