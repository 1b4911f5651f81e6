import { createHash } from 'node:crypto'
import type { Upstream } from '../upstream.ts'
import type { FetchedList } from './list.ts'
import type { SharedList, SharedLists } from './shared-lists.ts'

/** A list as a server gave it to one account, and what counts of it. */
export interface Listed {
  digest: string
  isCut: boolean
  /** Until the store has them. */
  lines?: Uint8Array[]
  /** The list that counts. It has the same digest unless a change in it is held. */
  shown?: { digest: string; version: number; isFresh: boolean }
  reviewing?: Promise<SharedList | undefined>
}

/** Puts each list through its server's review, once for each version of that review. */
export interface ReviewedLists {
  inMemory(upstream: Upstream, listed: Listed): SharedList | undefined
  /** Nothing if it is neither in memory nor stored. */
  restore(upstream: Upstream, listed: Listed): Promise<SharedList | undefined>
  /** For a list that has just arrived. `view` names the kind of listing, and `last` was its last. */
  take(
    upstream: Upstream,
    fetched: FetchedList,
    from: { view: string; last?: Listed },
  ): Promise<{ list: SharedList; listed: Listed }>
}

const versionOf = ({ review }: Upstream) => review?.version ?? 0

/** Whether it was reviewed before a manager accepted a change, or an effect became stricter. */
export const isOutdated = (upstream: Upstream, { shown }: Listed) =>
  shown !== undefined && shown.version < versionOf(upstream)

export function createReviewedLists(lists: SharedLists): ReviewedLists {
  const inMemory = (upstream: Upstream, listed: Listed) =>
    listed.shown && !isOutdated(upstream, listed)
      ? lists.inMemory(upstream.name, listed.shown.digest)
      : undefined

  async function review(upstream: Upstream, listed: Listed, lines: Uint8Array, view?: string) {
    const { userId, account = '' } = upstream
    const { held, isStored } = (await upstream.review?.list({ userId, account }, lines, view)) ?? {}
    const digest = held ? `held ${createHash('sha256').update(held).digest('hex')}` : listed.digest
    const list = await lists.hold(upstream, digest, held ?? lines)
    listed.shown = {
      digest,
      version: versionOf(upstream),
      isFresh: view !== undefined && isStored !== false,
    }
    return list
  }

  async function reviewAgain(upstream: Upstream, listed: Listed) {
    const lines = listed.lines ? Buffer.concat(listed.lines) : await lists.read(listed.digest)
    return lines && review(upstream, listed, lines)
  }

  return {
    inMemory,

    async restore(upstream, listed) {
      // A review that is under way may be of an earlier version.
      while (listed.reviewing) await listed.reviewing
      const known = inMemory(upstream, listed)
      if (known) return known
      listed.reviewing = reviewAgain(upstream, listed).finally(() => {
        listed.reviewing = undefined
      })
      return listed.reviewing
    },

    async take(upstream, { digest, isCut, lines }, { view, last }) {
      const listed: Listed = { digest, isCut, lines }
      // Most lists are the same every time, and hold nothing.
      const same = last?.shown?.isFresh && last.shown.digest === digest && inMemory(upstream, last)
      if (same) listed.shown = last.shown
      return { listed, list: same || (await review(upstream, listed, Buffer.concat(lines), view)) }
    },
  }
}
