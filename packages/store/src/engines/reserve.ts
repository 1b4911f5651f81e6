import { randomBytes } from 'node:crypto'
import { appendFileSync, statfsSync, statSync, truncateSync } from 'node:fs'
import { dirname } from 'node:path'

const RESERVE_BYTES = 2 * 1024 * 1024
/** Room in the write-ahead log for one revocation, and for the log's index to grow. */
const SHARE_BYTES = 128 * 1024

/** Disk space that is set aside in a file, so that access can be revoked when the disk is full. */
export interface Reserve {
  /** Takes back what was drawn, as far as the disk has room. */
  fill(): void
  /** Frees room for one small write, if the disk has none and the reserve is not used up. */
  drawIfFull(): void
}

export function reserveAt(path: string): Reserve {
  const size = () => statSync(path, { throwIfNoEntry: false })?.size ?? 0
  function room() {
    const { bavail, bsize } = statfsSync(dirname(path))
    return bavail * bsize
  }

  return {
    fill() {
      try {
        // A small disk keeps most of its room for the database.
        const wanted = Math.min(RESERVE_BYTES, Math.floor((room() + size()) / 8))
        const missing = wanted - size()
        // Zeros would take no room on a file system that compresses.
        if (missing > 0) appendFileSync(path, randomBytes(missing), { mode: 0o600 })
      } catch {
        // The disk is full or read-only, which the next write reports.
      }
    },
    drawIfFull() {
      const left = size()
      if (left > 0 && room() < SHARE_BYTES) truncateSync(path, Math.max(0, left - SHARE_BYTES))
    },
  }
}
