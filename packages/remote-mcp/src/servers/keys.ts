import { CodedError, createMask, secretsIn } from '@workbench/common'
import { keysOf } from '../secrets.ts'
import { keysInUrl } from '../url-keys.ts'
import { hasHeaders, type ServerSpec } from './store.ts'

export const hasKey = (server: ServerSpec) => keysOf(server).length > 0

export const hasKeyInUrl = ({ url }: ServerSpec) => keysInUrl(url).length > 0

/** The names of the headers that hold a key. */
export const keyHeadersOf = ({ headers }: ServerSpec) =>
  Object.entries(headers).flatMap((header) => (secretsIn([header]).length > 0 ? [header[0]] : []))

/** Whether each request carries something that must not travel unencrypted. */
export const hasCredentials = (server: ServerSpec) => hasHeaders(server) || hasKey(server)

/** An error may quote the server's URL or its metadata, and members and agents read it. */
export function withoutKeys({ code, message, details }: CodedError, server: ServerSpec) {
  const { text } = createMask(keysOf(server))
  const masked = Object.entries(details).map(([name, value]) => [
    name,
    typeof value === 'string' ? text(value) : value,
  ])
  return new CodedError(code, text(message), { details: Object.fromEntries(masked) })
}
