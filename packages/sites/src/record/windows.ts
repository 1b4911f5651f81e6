import { type Actor, CodedError, createKeyedQueue, type Logger, messageOf } from '@workbench/common'
import type { CookieSessions } from '@workbench/connections'
import type { Recording } from '@workbench/site-tools'
import type { OpenWindow } from '../views.ts'
import { watchInput } from '../watch/input.ts'
import { watchRequests } from '../watch/requests.ts'

const LIFE_MS = 15 * 60_000

/** One person's recording on one site. */
export interface Recorder {
  userId: string
  actor: Actor
  name: string
}

interface Deps {
  cookies: Pick<CookieSessions, 'openSignedIn'>
  /** Is given each recording that was not cancelled. */
  onRecorded(by: Recorder, recording: Recording, secrets: string[]): Promise<void>
  log: Logger
}

interface Window {
  shown(): OpenWindow
  end(keep: boolean): Promise<void>
}

/** The windows in which people do a job once. Each lives in the process that has its person's browser. */
export interface RecordingWindows {
  /** A second start, as after a reload, finds the same window. */
  start(request: Recorder & { url: string; account?: string }): Promise<OpenWindow>
  /** Does nothing if the window has run out of time, since that stopped it. */
  stop(request: Recorder & { keep: boolean }): Promise<void>
}

export function createRecordingWindows({ cookies, onRecorded, log }: Deps): RecordingWindows {
  const windows = new Map<string, Window>()
  const turns = createKeyedQueue()
  const keyOf = ({ userId, name }: Recorder) => `${userId} ${name}`

  async function open(request: Parameters<RecordingWindows['start']>[0]): Promise<Window> {
    const { userId, name, account, url } = request
    const target = { userId, integration: name, account }
    const signedIn = await cookies.openSignedIn(target, { lifeMs: LIFE_MS })
    const { browser } = signedIn
    try {
      const requests = watchRequests(browser.context)
      const [input] = await Promise.all([watchInput(browser.context), requests.ready])
      await browser.goto(url).catch((error) => {
        throw error instanceof CodedError ? error : notLoaded(url, error)
      })
      const window: Window = {
        shown: () => ({ viewId: browser.viewId ?? '', expiresAt: browser.expiresAt() }),
        async end(keep) {
          windows.delete(keyOf(request))
          const recording = { exchanges: await requests.exchanges(), typed: input.typed() }
          const secrets = await signedIn.secrets()
          await signedIn.close()
          if (keep) await onRecorded(request, recording, secrets)
        },
      }
      // A job that was done is not lost with its window.
      browser.closed
        .then(() =>
          inTurn(request, async (open) => (open === window ? window.end(true) : undefined)),
        )
        .catch((error) => log.warn({ userId, reason: messageOf(error) }, 'A recording was lost'))
      return window
    } catch (error) {
      await signedIn.close()
      throw error
    }
  }

  const inTurn = <T>(by: Recorder, work: (open: Window | undefined) => Promise<T>) =>
    turns.run(keyOf(by), () => work(windows.get(keyOf(by))))

  return {
    start: (request) =>
      inTurn(request, async (found) => {
        const window = found ?? (await open(request))
        windows.set(keyOf(request), window)
        return window.shown()
      }),
    stop: (request) => inTurn(request, async (window) => window?.end(request.keep)),
  }
}

function notLoaded(url: string, cause: unknown) {
  const { host } = new URL(url)
  const message = `${host} did not load, so nothing is being recorded. Check that the site is up.`
  return new CodedError('UPSTREAM_UNREACHABLE', message, { details: { host }, cause })
}
