import { randomBytes } from 'node:crypto'

const TIME_DIGITS = 11
const COUNTER_DIGITS = 5

export const ENTRY_ID = /^[\da-f]{24}$/
/** The last time that an id can hold, in the year 2527. */
export const LATEST_TIME = 16 ** TIME_DIGITS - 1

const hex = (value: number, digits: number) => value.toString(16).padStart(digits, '0')

/** Sorts after every id made before `at`, and before every other. */
export const idFloor = (at: number) => hex(Math.floor(at), TIME_DIGITS)

export const timeOfId = (id: string) => Number.parseInt(id.slice(0, TIME_DIGITS), 16)

/** Ids that sort by time: the time, a random name for this writer, and a counter. */
export function createIds() {
  const writer = randomBytes(4).toString('hex')
  let counter = 0
  let last = { at: Number.NaN, prefix: '' }
  return (at: number) => {
    // A time is slow to write in hex, and under load many ids share one.
    if (at !== last.at) last = { at, prefix: idFloor(at) + writer }
    counter = (counter + 1) % 16 ** COUNTER_DIGITS
    return last.prefix + hex(counter, COUNTER_DIGITS)
  }
}
