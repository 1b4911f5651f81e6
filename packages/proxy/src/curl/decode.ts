import { CodedError } from '@workbench/common'

const MAX_DECODINGS = 4

/** Unlike `decodeURIComponent`, it lets a stray `%` stand. */
const decodeOnce = (text: string) =>
  text.replace(/(%[\da-f]{2})+/gi, (run) => Buffer.from(run.replaceAll('%', ''), 'hex').toString())

/**
 * A path as it was sent, then after each further decoding. Every server on the way to a provider
 * may decode it once more, so a rule about paths must hold for all of these.
 */
export function readingsOf(path: string): string[] {
  const readings = [path]
  for (let latest = path; readings.length <= MAX_DECODINGS + 1; readings.push(latest)) {
    const decoded = decodeOnce(latest).normalize('NFKC')
    if (decoded === latest) return readings
    latest = decoded
  }
  throw new CodedError('INVALID_PATH', 'The path is percent-encoded too many times. Do it once.')
}

/** A reading's segments as the most lenient server sees them, without `;parameters` or padding. */
export function segmentsOf(reading: string): string[] {
  return reading
    .split(/[/\\]/)
    .map((segment) => segment.replace(/;.*/s, '').trim())
    .filter(Boolean)
}
