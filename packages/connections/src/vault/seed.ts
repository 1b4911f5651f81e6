import { CodedError } from '@workbench/common'
import { Secret, TOTP, URI } from 'otpauth'

/** 80 bits, the shortest that sites hand out. It also tells a seed from a pasted code. */
const MIN_SEED_BYTES = 10
const DIGITS = { min: 6, max: 10 }
const PERIOD_SECONDS = { min: 10, max: 300 }

/** Reads a seed as a site shows it. Throws `NOT_A_TOTP_SEED`, and never quotes the text. */
export function parseSeed(pasted: string): TOTP {
  const text = pasted.trim()
  if (/^otpauth-migration:/i.test(text)) {
    throw notASeed("it is an authenticator app's export of accounts")
  }
  const totp = /^otpauth:/i.test(text) ? fromLink(text) : new TOTP({ secret: fromBase32(text) })
  if (totp.secret.bytes.length < MIN_SEED_BYTES) {
    throw notASeed('it is shorter than 16 characters, and may be a one-time code')
  }
  return totp
}

function fromBase32(text: string): Secret {
  const compact = text.replace(/[\s\p{Cf}-]/gu, '')
  if (!/^[a-z2-7]+=*$/i.test(compact)) {
    throw notASeed('a seed holds only the letters A to Z and the digits 2 to 7')
  }
  return Secret.fromBase32(compact)
}

function fromLink(link: string): TOTP {
  const otp = parseLink(link)
  if (!(otp instanceof TOTP)) throw notASeed('the link is for counter-based (HOTP) codes')
  if (otp.digits < DIGITS.min || otp.digits > DIGITS.max) {
    throw notASeed(`the link's digits must be from ${DIGITS.min} to ${DIGITS.max}`)
  }
  if (otp.period < PERIOD_SECONDS.min || otp.period > PERIOD_SECONDS.max) {
    throw notASeed(`the link's period must be from ${PERIOD_SECONDS.min} to ${PERIOD_SECONDS.max}`)
  }
  return otp
}

function parseLink(link: string) {
  try {
    // A link copied from a page's source has "&amp;", which would hide its digits and period.
    return URI.parse(link.replaceAll('&amp;', '&').replace(/[\s\p{Cf}]/gu, ''))
  } catch {
    throw notASeed("the link's label, secret, algorithm, digits or period is missing or not valid")
  }
}

function notASeed(cause: string): CodedError {
  return new CodedError(
    'NOT_A_TOTP_SEED',
    `This is not a TOTP seed: ${cause}. Paste the setup key that the site shows beside its QR code, or its otpauth://totp/ link.`,
  )
}
