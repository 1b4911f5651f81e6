import type { Saver } from './saver.ts'

const COOKIES_AFTER_MS = 300
const STORAGE_AFTER_MS = 30_000

/** Runs `work` once, `ms` after the first of any number of requests. */
function delayed(ms: number, work: () => Promise<void>) {
  let timer: NodeJS.Timeout | undefined
  let running = Promise.resolve()
  let stopped = false
  return {
    request() {
      if (stopped) return
      timer ??= setTimeout(() => {
        timer = undefined
        running = work()
      }, ms)
    },
    stop() {
      stopped = true
      clearTimeout(timer)
      return running
    },
  }
}

/** Cookies are cheap to read and are saved at once. Storage is slow to read, and waits. */
export function createAutosave(saver: Saver, onError: (error: unknown) => void) {
  const cookies = delayed(COOKIES_AFTER_MS, () => saver.saveCookies().catch(onError))
  const storage = delayed(STORAGE_AFTER_MS, () => saver.saveStorage().catch(onError))
  return {
    afterResponse: cookies.request,
    afterUse() {
      cookies.request()
      storage.request()
    },
    /** Resolves once no write is under way. */
    stop: () => Promise.all([cookies.stop(), storage.stop()]),
  }
}
