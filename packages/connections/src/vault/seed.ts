import { CodedError, hashToken } from '@workbench/common'
import { Secret, TOTP } from 'otpauth'

/** 80 bits, the shortest that sites hand out. It also tells a seed from a pasted code. */
const MIN_SEED_BYTES = 10
const DIGITS = { min: 6, max: 10 }
const ALGORITHM = /^sha-?(1|224|256|384|512|3-(224|256|384|512))$/
const PERIOD_SECONDS = { min: 10, max: 300 }

/** Reads a seed as a site shows it. Throws `NOT_A_TOTP_SEED`, and never quotes the text. */
export function parseSeed(pasted: string): TOTP {
  // Spaces, invisible characters and quotation marks come along when a seed is copied.
  const text = pasted.replace(/[\s\p{Cf}]/gu, '').replace(/^["'“”`<]+|["'“”`>]+$/g, '')
  if (/^otpauth-migration:/i.test(text)) {
    throw notASeed("it is an authenticator app's export of accounts")
  }
  const totp = /^otpauth:/i.test(text) ? fromLink(text) : new TOTP({ secret: fromBase32(text) })
  if (totp.secret.bytes.length < MIN_SEED_BYTES) {
    throw notASeed('it is shorter than 16 characters, and may be a one-time code')
  }
  return totp
}

/** The same for every way of writing one seed. */
export function seedId(pasted: string): string {
  const { secret, algorithm, digits, period } = parseSeed(pasted)
  return hashToken([secret.hex, algorithm, digits, period].join())
}

function fromBase32(text: string): Secret {
  const compact = text.replace(/[\s-]/g, '')
  if (!/^[a-z2-7]+=*$/i.test(compact)) {
    throw notASeed('a seed holds only the letters A to Z and the digits 2 to 7')
  }
  return Secret.fromBase32(compact)
}

function fromLink(link: string): TOTP {
  if (/^otpauth:\/\/hotp/i.test(link)) throw notASeed('the link is for counter-based (HOTP) codes')
  // Sites write any label, or none. A link copied from a page's source has "&amp;".
  const query = new URLSearchParams(link.toLowerCase().replace(/\?|&amp;/g, '&'))
  const secret = query.get('secret')
  const algorithm = query.get('algorithm') || 'sha1'
  if (!secret || !ALGORITHM.test(algorithm)) {
    throw notASeed("the link's secret or algorithm is missing or not valid")
  }

  function numberOf(name: string, fallback: number, { min, max }: typeof DIGITS) {
    const value = Number(query.get(name) || fallback)
    if (Number.isInteger(value) && value >= min && value <= max) return value
    throw notASeed(`the link's ${name} must be from ${min} to ${max}`)
  }
  return new TOTP({
    secret: fromBase32(secret),
    algorithm: algorithm.toUpperCase(),
    digits: numberOf('digits', 6, DIGITS),
    period: numberOf('period', 30, PERIOD_SECONDS),
  })
}

function notASeed(cause: string): CodedError {
  return new CodedError(
    'NOT_A_TOTP_SEED',
    `This is not a TOTP seed: ${cause}. Paste the setup key that the site shows beside its QR code, or its otpauth://totp/ link.`,
  )
}
