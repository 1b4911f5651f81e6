import { CodedError } from '@workbench/common'
import { type Egress, type EgressFetch, isEncryptedOrLocal } from '@workbench/egress'
import { hasCredentials } from './keys.ts'
import type { ServerSpec } from './store.ts'

const unencrypted = ({ host }: URL) =>
  new CodedError(
    'HOST_NOT_ALLOWED',
    `Credentials would travel unencrypted to ${host}. Use https. Only a server that an admin added with an http URL may do without.`,
    { details: { host, reason: 'plain-http' } },
  )

/** Refuses early what each connection would refuse later. */
export async function requireAllowedAddress(
  server: ServerSpec,
  egress: Pick<Egress, 'checkPublic'>,
) {
  const url = new URL(server.url)
  await egress.checkPublic(url)
  const isConfidential = server.app !== undefined || hasCredentials(server)
  if (isConfidential && !isEncryptedOrLocal(url)) throw unencrypted(url)
}

export interface Reach {
  /** For requests that carry no credential. */
  open: EgressFetch
  /** For those that do, and for every step of a sign-in. */
  confidential: EgressFetch
}

/** What a server, its metadata and its redirects may reach. Each fetch sends one hop. */
export function reachOf(
  egress: Pick<Egress, 'publicOnly' | 'publicOr'>,
  href: string,
  byAdmin: boolean,
): Reach {
  const own = new URL(href)
  const open = byAdmin ? egress.publicOr([own.hostname]) : egress.publicOnly
  const plainHost = byAdmin && own.protocol === 'http:' ? own.hostname : undefined

  return {
    open,
    async confidential(target, init) {
      const url = new URL(target)
      if (!isEncryptedOrLocal(url) && url.hostname !== plainHost) throw unencrypted(url)
      return open(url, init)
    },
  }
}
