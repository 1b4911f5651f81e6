export type Queue = <T>(work: () => Promise<T>) => Promise<T>

/** Runs work one piece at a time, in order. */
export function createQueue(): Queue {
  let last: Promise<unknown> = Promise.resolve()
  return (work) => {
    const result = last.then(work)
    last = result.catch(() => {})
    return result
  }
}

export interface KeyedQueue {
  run<T>(key: string, work: () => Promise<T>): Promise<T>
  isBusy(key: string): boolean
}

/** A queue for each key, kept only while it holds work. */
export function createKeyedQueue(): KeyedQueue {
  const queues = new Map<string, Promise<unknown>>()
  return {
    run(key, work) {
      const done = (queues.get(key) ?? Promise.resolve()).then(work, work)
      queues.set(key, done)
      return done.finally(() => queues.get(key) === done && queues.delete(key))
    },
    isBusy: (key) => queues.has(key),
  }
}
