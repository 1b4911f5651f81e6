import { CodedError, within } from '@workbench/common'
import type { ElementHandle, JSHandle } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Args } from '../tools/commands.ts'
import { fieldOf, fill, gather } from './in-page/files.ts'
import { click } from './pointing.ts'
import { elementOf, type Step } from './session.ts'

const CHOOSER_MS = 3000

async function chooserField(step: Step, target: Args<'choose'>): Promise<ElementHandle> {
  const { tab, seat, signal } = step
  const { uploads } = seat
  const { ref, x } = target
  if (ref === undefined && x === undefined) {
    const open = uploads.takeChooser(tab)
    if (open) return open.element()
    throw new CodedError('INVALID_ARGS', 'No file chooser is open. Give ref, or both x and y.')
  }
  const element: JSHandle | undefined = ref ? await elementOf(step, ref) : undefined
  const field = (await element?.evaluateHandle(fieldOf))?.asElement()
  if (field) return field

  const clicked = new AbortController()
  const opening = uploads.nextChooser(tab, AbortSignal.any([signal, clicked.signal]))
  const chooser = await click(step, target)
    .then(() => within(CHOOSER_MS, opening).catch(ignore))
    .finally(() => clicked.abort())
  if (chooser) return chooser.element()
  throw new CodedError(
    'INVALID_ARGS',
    'That was clicked, but it opened no file chooser. Give the file input, or the button that opens its chooser.',
  )
}

/** Finds the file input, by a click if need be. The files' content follows, and then `attach`. */
export async function choose(step: Step, args: Args<'choose'>) {
  const field = await chooserField(step, args)
  step.handles.push(field)
  if (await field.isDisabled()) throw new CodedError('INVALID_ARGS', 'That file input is disabled.')
  if (args.count > 1 && (await field.getAttribute('multiple')) === null) {
    throw new CodedError('INVALID_ARGS', 'That file input takes only one file.')
  }
  const input: JSHandle = field
  const gathering = await input.evaluateHandle(gather, args.count)
  return { upload: step.seat.uploads.begin(gathering) }
}

export async function attach({ seat }: Step, { upload, files }: Args<'attach'>) {
  await seat.uploads.get(upload).evaluate(fill, files)
  return { uploaded: files.map(({ name }) => name) }
}
