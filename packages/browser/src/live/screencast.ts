import { setTimeout as sleep } from 'node:timers/promises'
import type { Page } from 'playwright-core'
import { ignore } from '../ignore.ts'
import { VIEWPORT } from './protocol.ts'

const JPEG = { format: 'jpeg', quality: 70 } as const
/** Chromium makes no more than three frames ahead of the acks, so their delay caps the rate. */
const ACK_AFTER_MS = 100
const FIRST_FRAME_MS = 300

/** Sends one frame at a time. While the reader is busy, only the newest frame is kept. */
export function newestOnly(send: (jpeg: Uint8Array) => Promise<void>) {
  let waiting: Uint8Array | undefined
  let sending = false

  return async (jpeg: Uint8Array) => {
    waiting = jpeg
    if (sending) return
    sending = true
    while (waiting) {
      const next = waiting
      waiting = undefined
      await send(next).catch(ignore)
    }
    sending = false
  }
}

/** Streams pictures of `page` until `signal` aborts. */
export async function screencast(
  page: Page,
  onFrame: (jpeg: Uint8Array) => void,
  signal: AbortSignal,
) {
  const cdp = await page.context().newCDPSession(page)
  const detach = () => cdp.detach().catch(ignore)
  if (signal.aborted) return detach()
  signal.addEventListener('abort', detach)

  let framed = false
  function show(base64: string) {
    framed = true
    if (!signal.aborted) onFrame(Buffer.from(base64, 'base64'))
  }
  cdp.on('Page.screencastFrame', async ({ data, sessionId }) => {
    show(data)
    await sleep(ACK_AFTER_MS)
    await cdp.send('Page.screencastFrameAck', { sessionId }).catch(ignore)
  })

  const size = { maxWidth: VIEWPORT.width, maxHeight: VIEWPORT.height }
  // Chromium refuses both calls in the middle of a navigation, and may not repaint a still page.
  let started = false
  while (!(started && framed) && !signal.aborted && !page.isClosed()) {
    started ||= Boolean(await cdp.send('Page.startScreencast', { ...JPEG, ...size }).catch(ignore))
    await sleep(FIRST_FRAME_MS)
    const still = !framed && (await cdp.send('Page.captureScreenshot', JPEG).catch(ignore))
    if (still && !framed) show(still.data)
  }
}
