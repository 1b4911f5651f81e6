import { CodedError } from '@workbench/common'
import { PART_LENGTH, position } from '../text.ts'
import type { Args } from '../tools/commands.ts'
import { elementOf, type Step } from './session.ts'
import { snapshotOf } from './snapshot.ts'

export async function snapshot({ tab }: Step, { offset }: Args<'snapshot'>) {
  const whole = await snapshotOf(tab.page)
  return { snapshot: whole.slice(offset, offset + PART_LENGTH), ...position(offset, whole.length) }
}

export async function readText(step: Step, { ref, offset }: Args<'read_text'>) {
  const element = ref ? await elementOf(step, ref) : step.tab.page.locator(':root')
  // Cut in the page, so that a huge text never crosses to the server.
  const { text, length } = await element.evaluate(
    (node: { innerText?: string; textContent: string }, { from, to }) => {
      const whole = node.innerText ?? node.textContent
      return { text: whole.slice(from, to), length: whole.length }
    },
    { from: offset, to: offset + PART_LENGTH },
  )
  return { text, ...position(offset, length) }
}

export async function waitFor({ tab: { page }, signal }: Step, args: Args<'wait_for'>) {
  const { text, textGone, url } = args
  const wait = { timeout: args.timeoutSeconds * 1000, signal }
  const showing = (words: string) => page.getByText(words).filter({ visible: true }).first()

  await Promise.all([
    url && page.waitForURL(({ href }) => href.includes(url), { ...wait, waitUntil: 'commit' }),
    text && showing(text).waitFor(wait),
    textGone && showing(textGone).waitFor({ ...wait, state: 'detached' }),
  ]).catch((error) => {
    if (error.name !== 'TimeoutError') throw error
    throw new CodedError(
      'TIMEOUT',
      `That did not happen in ${args.timeoutSeconds} s. See the page with browser_snapshot.`,
    )
  })
  return {}
}
