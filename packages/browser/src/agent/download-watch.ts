import { rm } from 'node:fs/promises'
import type { BrowserContext, Download, Page } from 'playwright-core'
import { ignore } from '../ignore.ts'

/** How long Playwright gets to say which page a download belongs to. */
const CLAIM_MS = 5000
/** It nearly always does within this time. */
const USUAL_CLAIM_MS = 1000

/** A download that Chromium is writing, under a random name, to its own temporary directory. */
export interface Incoming {
  id: string
  name: string
  /** What the site has announced or has sent so far, whichever is more. */
  size: number
  /** Gives the file's path, or nothing if it failed or was discarded. */
  finished: Promise<string | undefined>
  onProgress?(): void
  /** Stops it, and deletes what was written. */
  discard(): Promise<void>
}

interface Entry extends Pick<Incoming, 'id' | 'size' | 'onProgress'> {
  url: string
  startedAt: number
  isClaimed: boolean
  path?: string
}

/** Playwright knows a download's page but not its size, so Chromium's own events are heard too. */
export async function watchDownloads(
  context: BrowserContext,
  onDownload: (incoming: Incoming, page: Page) => void,
): Promise<void> {
  const cdp = await context.browser()?.newBrowserCDPSession()
  if (!cdp) throw new Error('The context has no browser.')
  const entries = new Map<string, Entry>()
  const contextIds = async () => (await cdp.send('Target.getBrowserContexts')).browserContextIds

  /** Nobody would ever take a download that Playwright finds no page for. */
  const dropUnclaimed = async (entry: Entry) => {
    if (entry.isClaimed) return
    for (const browserContextId of await contextIds()) {
      await cdp.send('Browser.cancelDownload', { guid: entry.id, browserContextId }).catch(ignore)
    }
    entries.delete(entry.id)
    if (entry.path) await rm(entry.path, { force: true })
  }

  async function claim(download: Download) {
    const discard = () =>
      download
        .cancel()
        .then(() => download.delete())
        .catch(ignore)
    // The round trip lets this session's copy of the event arrive.
    const since = performance.now() - USUAL_CLAIM_MS
    await contextIds()
    const alike = [...entries.values()].filter((it) => !it.isClaimed && it.url === download.url())
    // An older one is a download of the same address for which Playwright found no page.
    const entry = alike.find(({ startedAt }) => startedAt > since) ?? alike.at(-1)
    if (!entry) return discard()
    entry.isClaimed = true
    const finished = download
      .path()
      .catch(ignore)
      .finally(() => contextIds().catch(ignore))
      .finally(() => entries.delete(entry.id))
    const name = download.suggestedFilename()
    onDownload(Object.assign(entry, { name, finished, discard }), download.page())
  }

  cdp.on('Browser.downloadWillBegin', ({ guid, url }) => {
    const entry = { id: guid, url, size: 0, startedAt: performance.now(), isClaimed: false }
    entries.set(guid, entry)
    setTimeout(() => dropUnclaimed(entry).catch(ignore), CLAIM_MS).unref()
  })
  cdp.on('Browser.downloadProgress', ({ guid, state, receivedBytes, totalBytes, filePath }) => {
    const entry = entries.get(guid)
    if (!entry || state === 'canceled') return
    entry.size = Math.max(receivedBytes, totalBytes)
    entry.path = filePath
    entry.onProgress?.()
  })
  context.on('download', (download) => claim(download).catch(ignore))
  context.on('close', () => cdp.detach().catch(ignore))
  // This sets the default context, which has no pages, and brings the events of all contexts.
  await cdp.send('Browser.setDownloadBehavior', { behavior: 'deny', eventsEnabled: true })
}
