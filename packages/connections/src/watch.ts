import { CodedError, type Fetch, messageOf } from '@workbench/common'
import type {
  CallCredential,
  Connection,
  ConnectionStore,
  Credential,
  Definition,
} from '@workbench/core'
import { runProbe } from './probe.ts'
import { noteReplies } from './replies.ts'

/**
 * Keeps a connection's status true to the replies that one call gets. A refused credential is only
 * marked, and is still sent, so that it recovers when it works again.
 */
export function watchCredential(
  definition: Definition,
  connection: Connection,
  credential: Credential,
  { store, publicFetch }: { store: ConnectionStore; publicFetch: Fetch },
): Required<Pick<CallCredential, 'http' | 'note' | 'settle'>> {
  const replies = noteReplies(definition.auth, credential.http)

  async function settle(failure?: unknown) {
    const { isRefused, isAccepted } = replies
    // A stream settles when its reply begins, and again when it ends.
    replies.isRefused = false
    replies.isAccepted = false
    if (!isRefused && (!isAccepted || connection.status === 'connected')) return

    // One endpoint may refuse a good key, and a public one may answer a bad key.
    const { account, revision } = connection
    const { verdict } = (await runProbe(definition, credential, connection, publicFetch)) ?? {}
    const works = verdict === 'works' || (verdict !== 'refused' && isAccepted)
    const status = works ? 'connected' : 'needs_reconnect'
    // If the store fails, the next call stores the status, and this one keeps its result.
    if (status !== connection.status)
      await store.update(connection, revision, { status }).catch(() => {})
    if (works || !isRefused || (isAccepted && failure === undefined)) return

    const said = failure === undefined ? '' : ` (${messageOf(failure)})`
    const doubt =
      verdict === 'refused' ? '' : ' If other calls work, it lacks a right for this one.'
    const message = `${definition.name} refused the credential of the account "${account}"${said}.${doubt}`
    throw new CodedError('NOT_CONNECTED', message, { details: { integration: definition.name } })
  }

  return { http: replies.http, note: replies.note, settle }
}
