import { createHash } from 'node:crypto'
import { image } from '@workbench/plugin-sdk'
import { VIEWPORT } from '../live/protocol.ts'
import type { Tab } from '../tabs/tab.ts'

export const SCALE = 0.8
export const SCREENSHOT = { width: VIEWPORT.width * SCALE, height: VIEWPORT.height * SCALE }

const SCREEN = {
  ...VIEWPORT,
  screenWidth: VIEWPORT.width,
  screenHeight: VIEWPORT.height,
  deviceScaleFactor: 1,
  mobile: false,
}

export async function screenshotOf(tab: Tab, force: boolean) {
  const cdp = await tab.cdp
  // Scaling overrides the screen, then goes back to this session's setting and not Playwright's.
  await cdp.send('Emulation.setDeviceMetricsOverride', SCREEN)
  const { pageX, pageY } = (await cdp.send('Page.getLayoutMetrics')).cssVisualViewport
  const clip = { x: pageX, y: pageY, ...VIEWPORT, scale: SCALE }
  const { data } = await cdp.send('Page.captureScreenshot', { format: 'jpeg', quality: 70, clip })

  const digest = createHash('sha256').update(data).digest('base64')
  if (digest === tab.lastShot && !force) return { unchanged: true }
  tab.lastShot = digest
  return { ...SCREENSHOT, image: image(Buffer.from(data, 'base64'), 'image/jpeg') }
}
