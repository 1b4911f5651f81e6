import { codeOf } from '@workbench/common'
import { hasCredentials } from '../servers/keys.ts'
import type { Upstream } from '../upstream.ts'
import type { Access, AccessContext } from './context.ts'

type Credentials = Pick<Upstream, 'fetch' | 'token' | 'renew' | 'rejected'>

/** A user's token for a server, and the fetch that may carry it. */
export function credentialsOf(context: AccessContext, access: Access): Credentials {
  const { server, reach, signIn } = access
  const { name, url } = server
  const signIns = context.signInsOf(access)

  function noticeEnd(error: unknown): never {
    if (['EXPIRED', 'NOT_SIGNED_IN'].includes(codeOf(error) ?? '')) context.changed(access)
    throw error
  }

  return {
    fetch: signIn.signedIn || hasCredentials(server) ? reach.confidential : reach.open,

    async token() {
      // A new sign-in makes a new revision, with the fetch that fits it.
      if (!signIn.signedIn) return undefined
      return signIns.token(name, url).catch(noticeEnd)
    },

    renew: (stale) => signIns.renew(name, stale, url).catch(noticeEnd),

    async rejected(token) {
      await signIns.rejected(name, token)
      context.changed(access)
    },
  }
}
