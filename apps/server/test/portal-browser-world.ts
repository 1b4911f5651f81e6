import { AxeBuilder } from '@axe-core/playwright'
import { connectAgent } from '@workbench/fixtures/agent'
import { launchChromium } from '@workbench/fixtures/chromium'
import { scrollsSideways, seriousProblems, settled, watchPage } from '@workbench/fixtures/portal'
import { signIn, signInPage } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'

const WIDE = { width: 1280, height: 800 }
export const PHONE = { width: 360, height: 740 }

/** A server with a plugin for each of `sites`, its owner's own browser, and their agent. */
export async function startBrowserPortal({ sites = {}, env } = {}) {
  const files = Object.entries(sites).map(([name, site]) => site.pluginFiles(name))
  const [workbench, browser] = await Promise.all([
    startWorkbench({ plugins: Object.assign({}, ...files), env }),
    launchChromium(),
  ])
  const first = await browser.newPage()
  const [session] = await Promise.all([signIn(workbench), signInPage(first, workbench)])
  const storageState = await first.context().storageState()
  await first.close()
  const { secret } = (await session.request('POST', '/api/keys', {})).body
  const agent = await connectAgent(`${workbench.url}/mcp`, secret)
  const watched = []

  return {
    workbench,
    session,
    agent,
    /** A signed-in page at `path`. `prepare` sees it before it loads. */
    async open(path, { prepare, ...options } = {}) {
      const baseURL = workbench.url
      const page = await browser.newPage({ baseURL, storageState, viewport: WIDE, ...options })
      page.setDefaultTimeout(30_000)
      watched.push(watchPage(page, baseURL))
      await prepare?.(page)
      await page.goto(path)
      return page
    },
    takeFaults: () => watched.flatMap((faults) => faults.splice(0)),
    closePages: () => Promise.all(browser.contexts().map((context) => context.close())),
    async close() {
      await agent.close()
      await Promise.all([browser, workbench, ...Object.values(sites)].map((part) => part.close()))
    },
  }
}

/** What is wrong with the page as it stands: wide in the light theme, and on a phone in the dark. */
export async function flawsOf(page) {
  const audit = () => seriousProblems(new AxeBuilder({ page }).setLegacyMode())
  await settled(page)
  const flaws = await audit()
  await page.setViewportSize(PHONE)
  await page.emulateMedia({ colorScheme: 'dark' })
  flaws.push(...(await audit()))
  if (await scrollsSideways(page)) flaws.push('It is wider than a phone.')
  if (await page.locator('[class*=injected]').count()) flaws.push('A name became markup.')
  await page.setViewportSize(WIDE)
  await page.emulateMedia({ colorScheme: 'light' })
  return flaws
}

export const picture = (page, title = '') => page.getByRole('img', { name: `Live view: ${title}` })

/** Waits, as a person would, until the live view shows a page with `title` and takes input. */
export async function sees(page, title) {
  await picture(page, title)
    .waitFor()
    .catch(async (cause) => {
      throw new Error(`No "${title}" in:\n${await page.locator('body').ariaSnapshot()}`, { cause })
    })
  await page.getByLabel('Type into the page').waitFor()
  // The title comes before the frame. A login site has its heading in one band, its form in the next.
  await page.waitForFunction(() => {
    const canvas = document.querySelector('canvas')
    const [heading, form] = [0, 125].map((top) => {
      const { data } = canvas.getContext('2d').getImageData(400, top, 480, 125)
      return data.filter((level) => level < 100).length
    })
    const isNew = Math.abs(heading - (canvas.seenHeading ?? 0)) > 30
    if (!(heading && form && isNew)) return false
    canvas.seenHeading = heading
    return true
  })
}
