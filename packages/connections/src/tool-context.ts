import type { Fetch } from '@workbench/common'
import { redactText } from '@workbench/core'
import { followRedirects } from '@workbench/egress'
import type { ToolContext } from '@workbench/plugin-sdk'
import type { Credential } from './mode.ts'

interface Use {
  userId: string
  /** Ends each request. */
  signal: AbortSignal
  /** Sends the requests that carry the credential. */
  http: Fetch
  /** One hop to a public address, for `credentials: 'omit'`. */
  publicFetch: Fetch
}

/** A credential as plugin code sees it. */
export function toolContext(credential: Credential, use: Use): ToolContext {
  return {
    userId: use.userId,
    getToken: () => credential.getToken(),
    getConfig: () => ({ ...credential.config }),
    async http(url, init) {
      const signal = init?.signal ? either(use.signal, init.signal) : use.signal
      if (init?.credentials !== 'omit') return use.http(url, { ...init, signal })
      const headers = without(credential, init.headers)
      return followRedirects(use.publicFetch)(url, { ...init, headers, signal })
    },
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
