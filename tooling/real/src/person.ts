import { createListeningChromium } from '@workbench/fixtures/listening-chromium'
import type { Locator, Page } from 'playwright-core'

const VIEWPORT_WIDTH = 1280

/** Someone at the live view. All that they do goes through the portal's picture and keyboard. */
export interface Person {
  /** The page in the picture. It is only looked at, in place of a person's eyes. */
  sees: Page
  click(target: Locator, options?: { clickCount?: number }): Promise<void>
  /** Replaces what a field holds. */
  fill(target: Locator, text: string): Promise<void>
  press(key: string): Promise<void>
  /** Types an address into the live view's own address bar. */
  goto(url: string): Promise<void>
}

/** Lets a test see where things are in the live view's picture. `env` is for workbench. */
export async function createEyes() {
  const { withPage, ...chromium } = await createListeningChromium()

  /** Runs `work` on the one page that the live view in `portal` shows. */
  async function atLiveView(portal: Page, work: (person: Person) => Promise<void>) {
    const picture = portal.getByRole('img', { name: /^Live view/ })
    await portal.getByLabel('Type into the page').waitFor()
    await withPage((sees) => work(personAt(portal, picture, sees)))
  }

  return { ...chromium, atLiveView }
}

function personAt(portal: Page, picture: Locator, sees: Page): Person {
  async function click(target: Locator, options?: { clickCount?: number }) {
    // A trial waits until the target is still and uncovered, and clicks nothing.
    await target.scrollIntoViewIfNeeded()
    await target.click({ trial: true })
    const [box, frame] = [await target.boundingBox(), await picture.boundingBox()]
    if (!box || !frame) throw new Error(`${target} is not in the picture.`)
    const scale = frame.width / VIEWPORT_WIDTH
    const position = { x: (box.x + box.width / 2) * scale, y: (box.y + box.height / 2) * scale }
    await picture.click({ position, ...options })
  }
  return {
    sees,
    click,
    async fill(target, text) {
      await click(target)
      await portal.keyboard.press('Control+a')
      await portal.keyboard.type(text)
    },
    press: (key) => portal.keyboard.press(key),
    async goto(url) {
      await portal.getByRole('dialog').getByLabel('Address', { exact: true }).fill(url)
      await Promise.all([sees.waitForEvent('domcontentloaded'), portal.keyboard.press('Enter')])
    },
  }
}
