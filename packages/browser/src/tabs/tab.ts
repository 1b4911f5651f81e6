import { closePage, within } from '@workbench/common'
import type { CDPSession, Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { clip } from '../text.ts'

const ANSWER_MS = 2000
/** Closing a tab loses its work, so a busy machine gets longer to stop a script. */
const RECOVERY_MS = 5000

/** The key, grant or portal session that a command comes from. */
export interface Agent {
  id: string
  name: string
}

export interface Tab {
  id: number
  page: Page
  /** Opened along with the page, while the page can still answer. */
  cdp: Promise<CDPSession>
  popup: boolean
  /** Absent in a private context, and for a tab of the person's that no agent has taken over. */
  agent?: Agent
  /** The digest of the last screenshot that an agent got. */
  lastShot?: string
}

/** Asks the browser and not the page, so it works while a script is stuck. */
export async function describe({ page, cdp }: Tab): Promise<{ url: string; title: string }> {
  const asking = cdp.then((session) => session.send('Target.getTargetInfo'))
  const info = (await within(ANSWER_MS, asking).catch(ignore))?.targetInfo
  const url = info && page.url().startsWith('chrome-error:') ? info.url : page.url()
  return { url: clip(url, 2000), title: clip(info?.title ?? '', 200) }
}

/** The browser learns of a new title late, so the page is asked too, and its answer is preferred. */
export async function describeNow(tab: Tab) {
  const title = await within(ANSWER_MS, tab.page.title()).catch(ignore)
  return { ...(await describe(tab)), ...(title !== undefined && { title: clip(title, 200) }) }
}

function answers({ cdp }: Tab, ms: number): Promise<boolean> {
  const asking = cdp.then((session) => session.send('Runtime.evaluate', { expression: '0' }))
  // A refusal is an answer too.
  return within(ms, asking.catch(ignore)).then(
    () => true,
    () => false,
  )
}

export async function stopLoading({ cdp }: Tab): Promise<void> {
  const stopping = cdp.then((session) => session.send('Page.stopLoading'))
  await within(ANSWER_MS, stopping).catch(ignore)
}

/** Stops a script that keeps the tab from answering, or else closes the tab. Says what it did. */
export async function stopStuckScript(tab: Tab, patienceMs: number): Promise<string | undefined> {
  if (await answers(tab, patienceMs)) return undefined
  tab.cdp.then((session) => session.send('Runtime.terminateExecution')).catch(ignore)
  if (await answers(tab, RECOVERY_MS)) {
    return 'A script kept the page from answering, and was stopped.'
  }
  await closePage(tab.page).catch(ignore)
  return `Tab ${tab.id} would not answer, and was closed.`
}
