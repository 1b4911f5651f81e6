import { CodedError } from '@workbench/common'
import { isEncryptedOrLocal } from '@workbench/egress'
import { badMetadata } from './errors.ts'

function webUrl(text: string): URL | undefined {
  const url = URL.parse(text)
  return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined
}

/** Its path, with no slash at the end. */
export const pathOf = ({ pathname }: URL) => pathname.replace(/\/$/, '')

export function serverUrl(text: string): URL {
  const url = webUrl(text)
  if (url) return url
  throw new CodedError(
    'INVALID_URL',
    "Give the server's http or https URL, with no user name, such as https://mcp.example.com/mcp.",
  )
}

/** A URL from metadata. `role` is what the error calls it. */
export function namedUrl(text: string, role: string): URL {
  const url = webUrl(text)
  if (url) return url
  throw badMetadata(`The server's ${role} is not a plain http or https URL.`)
}

/** As `secureUrl`, for an endpoint that a sign-in can do without. */
export function optionalSecureUrl(text = ''): string | undefined {
  const url = webUrl(text)
  return url && isEncryptedOrLocal(url) ? url.href : undefined
}

/** A URL from metadata that secrets travel to or from. */
export function secureUrl(text: string, role: string): URL {
  const url = namedUrl(text, role)
  if (isEncryptedOrLocal(url)) return url
  throw badMetadata(`The server's ${role}, at ${url.host}, must use https.`)
}
