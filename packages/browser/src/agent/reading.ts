import { setTimeout as sleep } from 'node:timers/promises'
import { CodedError } from '@workbench/common'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { PART_LENGTH, position } from '../text.ts'
import type { Args } from '../tools/commands.ts'
import {
  ask,
  type Doc,
  findRef,
  frameDocuments,
  prepare,
  release,
  topDocument,
} from './documents.ts'
import type { Reading } from './in-page/reader.ts'
import type { Step } from './session.ts'

const POLL_MS = 100
/** A reading of this many characters leaves a hundred megabytes or more of garbage in the page. */
const LARGE_READING = 200_000

/** A stretch of a page's text, which stays in the document that it was read from. */
interface Stretch {
  doc: Doc
  part: number
  length: number
}

async function readDocument(step: Step, doc: Doc, reading: Reading): Promise<Stretch[]> {
  const { tab, seat, signal } = step
  signal.throwIfAborted()
  await prepare(tab, doc)
  const parts = (await ask(doc, 'read', reading)) ?? []
  const framed = [...parts.keys()].filter((part) => typeof parts[part] === 'string')
  const frames = await frameDocuments(tab, doc, framed)

  const stretches = parts.map(async (info, part) => {
    if (typeof info === 'number') return [{ doc, part, length: info }]
    const inner = await frames.get(part)
    const read =
      inner && (await readDocument(step, inner, { kind: reading.kind, indent: info }).catch(ignore))
    if (!read) seat.note('A frame of the page did not answer, and is left out.')
    return read ?? []
  })
  return (await Promise.all(stretches)).flat()
}

async function readPage(step: Step, kind: Reading['kind'], ref?: string): Promise<Stretch[]> {
  const doc = ref ? (await findRef(step.tab, ref)).doc : await topDocument(step.tab)
  const stretches = await readDocument(step, doc, { kind, ref, indent: '' })
  for (const read of new Set(stretches.map((stretch) => stretch.doc))) release(read)
  return stretches
}

/** Gives nothing if one of the documents has gone. */
async function sliceOf(stretches: Stretch[], offset: number) {
  const slices: Promise<string | undefined>[] = []
  let start = 0
  for (const { doc, part, length } of stretches) {
    const [from, to] = [Math.max(offset - start, 0), Math.min(offset + PART_LENGTH - start, length)]
    if (from < to) slices.push(ask(doc, 'slice', part, from, to).catch(ignore))
    start += length
  }
  const texts = await Promise.all(slices)
  return texts.includes(undefined)
    ? undefined
    : { text: texts.join(''), ...position(offset, start) }
}

/** Garbage counts towards the page's memory cap, and Chromium would let a gigabyte pile up. */
function collectGarbage(stretches: Stretch[]) {
  const large = stretches.filter(({ length }) => length > LARGE_READING)
  for (const cdp of new Set(large.map(({ doc }) => doc.cdp)))
    cdp.send('HeapProfiler.collectGarbage').catch(ignore)
}

/** What a tab's last command read, if there is more of it. */
const unfinished = new WeakMap<Tab, { request: string; stretches: Stretch[] }>()

/** Any other command may change the page, so the part after it is read afresh. */
export const forgetReading = (tab: Tab) => unfinished.delete(tab)

/** The next part comes from the same reading, so that parts fit together and a long page is read once. */
async function readPart(step: Step, kind: Reading['kind'], offset: number, ref?: string) {
  const { tab } = step
  const requestAt = (at?: number) => `${kind} ${ref} ${at}`
  const earlier = unfinished.get(tab)
  unfinished.delete(tab)
  let stretches = earlier?.request === requestAt(offset) ? earlier.stretches : undefined
  let slice = stretches && (await sliceOf(stretches, offset))
  if (!stretches || !slice) {
    // A page that navigates while it is read is read once more.
    stretches = await readPage(step, kind, ref).catch(() => readPage(step, kind, ref))
    slice = await sliceOf(stretches, offset)
    collectGarbage(stretches)
  }
  if (!slice)
    throw new CodedError('TOOL_FAILED', 'The page navigated while it was read. Try again.')
  if (slice.nextOffset) unfinished.set(tab, { request: requestAt(slice.nextOffset), stretches })
  return slice
}

export async function snapshot(step: Step, { offset }: Args<'snapshot'>) {
  const { text, ...rest } = await readPart(step, 'outline', offset)
  return { snapshot: rest.nextOffset ? text : text.trimEnd(), ...rest }
}

export const readText = (step: Step, { ref, offset }: Args<'read_text'>) =>
  readPart(step, 'text', offset, ref)

async function hasHappened(step: Step, { text, textGone, url, download }: Args<'wait_for'>) {
  if (url && !step.tab.page.url().includes(url)) return false
  if (download && !step.seat.downloads.hasEnded()) return false
  if (!text && !textGone) return true
  const docs = [...new Set((await readPage(step, 'text')).map(({ doc }) => doc))]
  const shows = async (words: string) =>
    (await Promise.all(docs.map((doc) => ask(doc, 'shows', words)))).includes(true)
  return (!text || (await shows(text))) && (!textGone || !(await shows(textGone)))
}

export async function waitFor(step: Step, args: Args<'wait_for'>) {
  const deadline = performance.now() + args.timeoutSeconds * 1000
  // A page cannot be read in the middle of a navigation.
  while (!(await hasHappened(step, args).catch(ignore))) {
    if (step.tab.page.isClosed()) throw new Error('The tab has been closed.')
    if (performance.now() > deadline) {
      throw new CodedError(
        'TIMEOUT',
        `That did not happen in ${args.timeoutSeconds} s. See the page with browser_snapshot.`,
      )
    }
    await sleep(POLL_MS, undefined, { signal: step.signal })
  }
  return {}
}
