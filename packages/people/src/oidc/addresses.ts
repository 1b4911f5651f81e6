import { CodedError } from '@workbench/common'
import { z } from 'zod'

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/

/** Whether codes and secrets may be sent there: over HTTPS, or over plain HTTP to this machine. */
export const isPrivateChannel = ({ protocol, hostname }: URL) =>
  protocol === 'https:' || (protocol === 'http:' && LOOPBACK.test(hostname))

/** Takes the issuer, or the address of its discovery document, which consoles often show. */
export function parseIssuer(text: string): string {
  const issuer = text.replace(/\/\.well-known\/openid-configuration\/?$/, '')
  const url = URL.parse(issuer)
  if (url && isPrivateChannel(url) && !url.search && !url.hash) return issuer
  throw new CodedError(
    'INVALID_ISSUER',
    'Expected an https address with no query, such as https://accounts.google.com. Only loopback may use http.',
  )
}

export function parseDomain(text: string): string {
  const domain = text.replace(/^@/, '')
  if (z.hostname().safeParse(domain).success) return domain.toLowerCase()
  throw new CodedError(
    'INVALID_DOMAIN',
    `Expected a domain such as example.com, not "${text}". List each subdomain by name.`,
  )
}
