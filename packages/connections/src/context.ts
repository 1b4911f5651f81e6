import type { Fetch } from '@workbench/common'
import type { ToolCall } from '@workbench/core'
import type { Integration, ToolContext } from '@workbench/plugin-sdk'
import type { CachedConnectionStore } from './cached.ts'
import { createCredentials } from './credentials.ts'
import type { AuthModes } from './mode.ts'
import { toolContext } from './tool-context.ts'
import { type CredentialWatch, watchCredential } from './watch.ts'

export interface ContextOptions {
  connections: CachedConnectionStore
  modes: AuthModes
  /** One hop, for integrations that need no sign-in. */
  fetch: Fetch
  /** One hop to a public address, for `credentials: 'omit'`. */
  publicFetch: Fetch
}

/**
 * Opens a user's connection as plugin code sees it. The call's signal ends each of its requests.
 * `onWatch` gets the watch on a key, which the caller settles when it has its replies.
 */
export type OpenContext = (
  integration: Integration,
  call: ToolCall,
  onWatch?: (watch: CredentialWatch) => void,
) => Promise<ToolContext>

export function createOpenContext(options: ContextOptions): OpenContext {
  const openCredential = createCredentials(options)
  const { publicFetch } = options

  return async (integration, call, onWatch) => {
    const { credential, connection } = await openCredential(integration, call)
    const { userId, signal } = call
    call.conceal(() => credential.secrets())
    signal.throwIfAborted()
    const watch =
      connection && credential.isFixed
        ? watchCredential(integration, connection, credential, options)
        : undefined
    if (watch) onWatch?.(watch)
    return toolContext(credential, {
      userId,
      signal,
      http: (watch ?? credential).http,
      publicFetch,
    })
  }
}
