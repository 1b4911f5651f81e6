import { createReadStream } from 'node:fs'
import { buffer } from 'node:stream/consumers'
import { CodedError, messageOf, unlessAborted } from '@workbench/common'
import { ignore } from '../ignore.ts'
import { clip } from '../text.ts'
import { CHUNK_BYTES, type Downloaded } from '../tools/transfers.ts'
import type { Incoming } from './download-watch.ts'

const MAX_WAITING = 10
/** A download that no call of its agent has collected by then is deleted. */
const KEEP_MS = 5 * 60_000

/** The room that a user's files have, in bytes. */
export interface FileRoom {
  largestFile: number
  free: number
}

/** One agent's downloads, from their start until they have been saved as files. */
export interface Downloads {
  add(incoming: Incoming): void
  /** Whether one has finished or failed since the last `collect`, and none is still coming. */
  hasEnded(): boolean
  /** Waits for those that began after `since`, a `performance.now()`, until `signal` aborts. */
  settle(since: number, signal: AbortSignal): Promise<void>
  /** Gives each finished download once. The caller reads it, and then calls `end`. */
  collect(): { downloads?: Downloaded[] }
  /** A chunk, in base64. */
  read(id: string, offset: number): Promise<string>
  end(id: string): Promise<void>
  endAll(): Promise<void>
}

interface Held {
  incoming: Incoming
  startedAt: number
  settled?: Promise<void>
  path?: string
  isCollected?: boolean
  expiry?: NodeJS.Timeout
}

interface Options {
  room(): Promise<FileRoom>
  note(message: string): void
  /** The downloads of all the user's agents, which must fit their files together. */
  onDisk: Set<Incoming>
}

const inMiB = (bytes: number) => `${Number((Math.max(bytes, 0) / 2 ** 20).toFixed(1))} MiB`
const named = ({ name }: Incoming) => `The download "${clip(name, 200)}"`

export function createDownloads({ room, note, onDisk }: Options): Downloads {
  const held = new Map<string, Held>()
  let hasFailed = false
  const coming = () => [...held.values()].filter(({ path }) => !path)
  const finished = () => [...held.values()].filter((it) => it.path && !it.isCollected)

  async function end(id: string) {
    const download = held.get(id)
    if (!download) return
    held.delete(id)
    onDisk.delete(download.incoming)
    clearTimeout(download.expiry)
    await download.incoming.discard()
  }

  async function fail(incoming: Incoming, why: string) {
    if (!held.has(incoming.id)) return
    hasFailed = true
    note(`${named(incoming)} was not saved: ${why}`)
    await end(incoming.id)
  }

  async function checkSize(incoming: Incoming, { largestFile, free }: FileRoom) {
    if (incoming.size > largestFile) {
      return fail(incoming, `it is over the limit of ${inMiB(largestFile)} for one file.`)
    }
    if ([...onDisk].reduce((sum, { size }) => sum + size, 0) <= free) return
    await fail(
      incoming,
      `the user's files have only ${inMiB(free)} free. Delete some with workbench_delete_file.`,
    )
  }

  function keepAWhile(download: Held) {
    const { incoming } = download
    clearTimeout(download.expiry)
    download.expiry = setTimeout(
      () => fail(incoming, 'no call collected it in time.'),
      KEEP_MS,
    ).unref()
  }

  async function follow(download: Held) {
    const { incoming } = download
    const limits = await room()
    incoming.onProgress = () => void checkSize(incoming, limits)
    incoming.onProgress()
    const path = await incoming.finished
    if (!path) return fail(incoming, 'it broke off.')
    await checkSize(incoming, limits)
    download.path = path
    keepAWhile(download)
  }

  return {
    end,
    endAll: async () => void (await Promise.all([...held.keys()].map(end))),
    hasEnded: () => (hasFailed || finished().length > 0) && coming().length === 0,

    add(incoming) {
      if (held.size >= MAX_WAITING) {
        note(`A download was not saved: ${MAX_WAITING} others were still waiting.`)
        return void incoming.discard()
      }
      const download: Held = { incoming, startedAt: performance.now() }
      held.set(incoming.id, download)
      onDisk.add(incoming)
      download.settled = follow(download).catch((error) => fail(incoming, messageOf(error)))
    },

    async settle(since, signal) {
      const started = coming().filter(({ startedAt }) => startedAt >= since)
      await unlessAborted(signal, Promise.all(started.map(({ settled }) => settled))).catch(ignore)
    },

    collect() {
      hasFailed = false
      for (const { incoming } of coming()) {
        note(`${named(incoming)} is still coming. Get it with browser_wait_for {"download": true}.`)
      }
      const downloads = finished().map((download) => {
        download.isCollected = true
        const { id, name, size } = download.incoming
        return { id, name, size }
      })
      return downloads.length > 0 ? { downloads } : {}
    },

    async read(id, offset) {
      const download = held.get(id)
      const range = { start: offset, end: offset + CHUNK_BYTES - 1, highWaterMark: CHUNK_BYTES }
      // The file system's error would name the path.
      const bytes =
        download?.path && (await buffer(createReadStream(download.path, range)).catch(ignore))
      if (!bytes) throw new CodedError('TOOL_FAILED', 'The browser closed before it was read.')
      keepAWhile(download)
      return bytes.toString('base64')
    },
  }
}
