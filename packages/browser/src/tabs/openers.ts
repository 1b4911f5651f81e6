import type { BrowserContext, Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import type { Agent, Tab } from './tab.ts'

/** How long after a page has asked for a new tab that tab may take to exist. */
const ASK_MS = 2000

/**
 * Knows whose a new tab is when it has no opener, as after a middle click or once the opener has
 * closed. Playwright reports a tab only when its first page arrives, and by then other agents may
 * have acted. So the owner is noted when Chromium creates the tab.
 */
export function watchOpeners(context: BrowserContext, active: () => Tab | undefined) {
  const owners = new Map<string, Agent | undefined>()
  let asked: { agent: Agent | undefined; at: number } | undefined
  const likelyOwner = () =>
    asked && performance.now() - asked.at < ASK_MS ? asked.agent : active()?.agent

  async function listen() {
    const cdp = await context.browser()?.newBrowserCDPSession()
    if (!cdp) return
    cdp.on('Target.targetCreated', ({ targetInfo }) => {
      owners.set(targetInfo.targetId, likelyOwner())
    })
    cdp.on('Target.targetDestroyed', ({ targetId }) => owners.delete(targetId))
    context.on('close', () => cdp.detach().catch(ignore))
    await cdp.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'page' }] })
  }
  listen().catch(ignore)

  return {
    /** The owner of a tab that is being created now. */
    likelyOwner,
    onAskForTab({ agent }: Tab) {
      asked = { agent, at: performance.now() }
    },
    async ownerOf(page: Page) {
      const cdp = await context.newCDPSession(page)
      const { targetInfo } = await cdp.send('Target.getTargetInfo')
      cdp.detach().catch(ignore)
      return owners.get(targetInfo.targetId)
    },
  }
}
