import { CodedError, closePage, codeOf, messageOf } from '@workbench/common'
import type { Dialog } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Tab } from '../tabs/tab.ts'
import { HAS_SCHEME } from '../text.ts'
import type { Args } from '../tools/commands.ts'
import type { Seat } from './seat.ts'
import { awaitNavigation, type Step } from './session.ts'

/** The command's own limit applies. Waiting for `load` would hang on one slow image. */
const LOADED = { waitUntil: 'domcontentloaded', timeout: 0 } as const

async function goto({ session, seat, tab, signal }: Step, url: string) {
  const since = performance.now()
  const address = HAS_SCHEME.test(url) ? url : `https://${url}`
  return session.guarded.goto(tab.page, address, { ...LOADED, signal }).catch(async (error) => {
    // The tab stays as it was, and the result names the file.
    if (messageOf(error).includes('Download is starting'))
      return void (await awaitNavigation(seat, since, signal))
    throw codeOf(error) === 'INVALID_URL' ? new CodedError('INVALID_ARGS', error.message) : error
  })
}

const MOVES = { back: 'goBack', forward: 'goForward', reload: 'reload' } as const

export async function navigate(step: Step, { url, action = 'reload', dialog }: Args<'navigate'>) {
  const { seat, tab } = step
  const since = performance.now()
  // Playwright reports a page that is not left as a failed load, or keeps waiting for it.
  const stayed = new AbortController()
  const signal = AbortSignal.any([step.signal, stayed.signal])
  function onDialog(opened: Dialog) {
    if (opened.type() !== 'beforeunload' || dialog === 'accept') return
    const message =
      'The page may have unsaved changes, so it was not left. To leave it anyway, pass dialog: "accept".'
    stayed.abort(new CodedError('NOT_ALLOWED', message))
  }
  tab.page.on('dialog', onDialog)
  try {
    const response = await (url
      ? goto({ ...step, signal }, url)
      : tab.page[MOVES[action]]({ ...LOADED, signal }))
    return { status: response?.status() }
  } catch (error) {
    stayed.signal.throwIfAborted()
    if (!messageOf(error).includes('interrupted by another navigation')) throw error
    // Playwright gives up when an earlier navigation lands first, though this one goes on.
    await awaitNavigation(seat, since, signal)
    seat.note('The page was already navigating. Check that url is where you meant to go.')
    return {}
  } finally {
    tab.page.off('dialog', onDialog)
  }
}

function tabOf({ tabs }: Seat, id: number | undefined): Tab {
  const tab = id === undefined ? tabs.current() : tabs.all().find((open) => open.id === id)
  if (tab) return tab
  throw new CodedError('INVALID_ARGS', 'There is no such tab. List them with browser_tabs.')
}

export async function manageTabs(step: Omit<Step, 'tab'>, { action, id, url }: Args<'tabs'>) {
  const { session, seat } = step
  const { tabs } = seat
  if (action === 'switch') session.tabs.select(tabOf(seat, id))
  if (action === 'close') await closePage(tabOf(seat, id).page)
  if (action === 'open') {
    const tab = await tabs.open()
    await goto({ ...step, tab }, url ?? 'about:blank').catch(async (error) => {
      // A tab that shows nothing would still count towards the limit.
      await closePage(tab.page).catch(ignore)
      throw error
    })
  }
  return { tabs: await tabs.list() }
}
