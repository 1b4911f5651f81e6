import type { Fetch } from '@workbench/common'
import { followRedirects } from '@workbench/egress'
import type { Integration, ToolContext } from '@workbench/plugin-sdk'
import { createCredentials } from '../auth/credentials.ts'
import type { AuthModes, Credential } from '../auth/mode.ts'
import type { ToolCall } from '../catalog/source.ts'
import type { CachedConnectionStore } from '../connections/cached.ts'
import { redactText } from './redact.ts'

export interface ContextOptions {
  connections: CachedConnectionStore
  modes: AuthModes
  /** One hop, for integrations that need no sign-in. */
  fetch: Fetch
  /** One hop to a public address, for `credentials: 'omit'`. */
  publicFetch: Fetch
}

/** Opens a user's connection as plugin code sees it. The call's signal ends each of its requests. */
export type OpenContext = (integration: Integration, call: ToolCall) => Promise<ToolContext>

export function createOpenContext(options: ContextOptions): OpenContext {
  const openCredential = createCredentials(options)
  const anonymous = followRedirects(options.publicFetch)

  return async (integration, call) => {
    const credential = await openCredential(integration, call)
    call.conceal(() => credential.secrets())
    call.signal.throwIfAborted()
    return {
      userId: call.userId,
      getToken: () => credential.getToken(),
      getConfig: () => ({ ...credential.config }),
      async http(url, init) {
        const signal = init?.signal ? either(call.signal, init.signal) : call.signal
        if (init?.credentials !== 'omit') return credential.http(url, { ...init, signal })
        return anonymous(url, { ...init, headers: without(credential, init.headers), signal })
      },
    }
  }
}

// Node may collect an `AbortSignal.timeout` that only `AbortSignal.any` holds, and it never fires.
const keptAlive = new WeakMap<AbortSignal, AbortSignal>()

function either(ofCall: AbortSignal, ofPlugin: AbortSignal): AbortSignal {
  const signal = AbortSignal.any([ofCall, ofPlugin])
  keptAlive.set(signal, ofPlugin)
  return signal
}

/** A plugin's default headers may hold a copy of its token. */
function without(credential: Credential, headers: RequestInit['headers']) {
  const secrets = credential.secrets()
  return [...new Headers(headers)].filter(([, value]) => redactText(value, secrets) === value)
}
