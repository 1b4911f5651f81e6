/** Settles as `work` does, or rejects with the signal's reason. It does not stop the work. */
export function unlessAborted<T>(signal: AbortSignal | undefined, work: Promise<T>): Promise<T> {
  if (!signal) return work
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason)
    if (signal.aborted) abort()
    signal.addEventListener('abort', abort)
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort))
  })
}

/** Rejects with a `TimeoutError` after `ms`. Many of Playwright's calls have no limit of their own. */
export function within<T>(ms: number, work: Promise<T>): Promise<T> {
  return unlessAborted(AbortSignal.timeout(ms), work)
}

/** Aborts as `signal` does, or with a `TimeoutError` after `ms`. */
export function limitedTo(ms: number, signal: AbortSignal): AbortSignal {
  // Node may collect an `AbortSignal.timeout` that only `AbortSignal.any` holds, and it never fires.
  const limit = new AbortController()
  const expire = () => limit.abort(new DOMException(`It took over ${ms} ms.`, 'TimeoutError'))
  setTimeout(expire, ms).unref()
  return AbortSignal.any([signal, limit.signal])
}
