import { CodedError, type Fetch, messageOf } from '@workbench/common'
import type { Connection, ConnectionStore } from '@workbench/core'
import type { Integration } from '@workbench/plugin-sdk'
import type { Credential } from './mode.ts'
import { runProbe } from './probe.ts'
import { noteReplies, type Replies } from './replies.ts'

/** Keeps a connection's status true to the replies that one call gets. */
export interface CredentialWatch extends Pick<Replies, 'http' | 'note'> {
  /**
   * Stores what the replies have shown, and rejects with NOT_CONNECTED if the call came to nothing
   * because the credential was refused. `failure` is what the call threw, if it did.
   */
  settle(failure?: unknown): Promise<void>
}

/** A refused credential is only marked, and is still sent, so that it recovers when it works again. */
export function watchCredential(
  integration: Integration,
  connection: Connection,
  credential: Credential,
  { connections, publicFetch }: { connections: ConnectionStore; publicFetch: Fetch },
): CredentialWatch {
  const replies = noteReplies(integration.auth, credential.http)

  async function settle(failure?: unknown) {
    const { isRefused, isAccepted } = replies
    if (!isRefused && (!isAccepted || connection.status === 'connected')) return

    // One endpoint may refuse a good key, and a public one may answer a bad key.
    const { userId, account, revision } = connection
    const { verdict } = (await runProbe(integration, credential, { userId, publicFetch })) ?? {}
    const works = verdict === 'works' || (verdict !== 'refused' && isAccepted)
    const status = works ? 'connected' : 'needs_reconnect'
    if (status !== connection.status) await connections.update(connection, revision, { status })
    if (works || !isRefused || (isAccepted && failure === undefined)) return

    const said = failure === undefined ? '' : ` (${messageOf(failure)})`
    const doubt =
      verdict === 'refused' ? '' : ' If other calls work, it lacks a right for this one.'
    const message = `${integration.name} refused the credential of the account "${account}"${said}.${doubt}`
    throw new CodedError('NOT_CONNECTED', message, { details: { integration: integration.name } })
  }

  return { http: replies.http, note: replies.note, settle }
}
