import { InvalidArgumentError } from 'commander'
import { z } from 'zod'

const HOUR_MS = 3_600_000
const DAY_MS = 24 * HOUR_MS
const UNIT_MS: Record<string, number> = { h: HOUR_MS, d: DAY_MS, w: 7 * DAY_MS }

function timeOf(text: string): number {
  const [, amount, unit = ''] = /^(\d+) *([a-z])$/.exec(text.toLowerCase()) ?? []
  const unitMs = UNIT_MS[unit]
  if (unitMs) return Date.now() + Number(amount) * unitMs
  if (z.iso.date().safeParse(text).success) return Date.parse(text) + DAY_MS - 1
  throw new InvalidArgumentError(
    'Give a date such as 2030-01-31, or a time from now: 12h, 30d or 8w.',
  )
}

/** Reads `--expires`. */
export function parseExpiry(text: string): number {
  const time = timeOf(text.trim())
  if (time <= Date.now()) throw new InvalidArgumentError('That time has passed.')
  return time
}
