import type { Fetch } from '@workbench/common'
import { type Credential, redactText } from '@workbench/core'
import { followRedirects } from '@workbench/egress'

interface CallOptions {
  /** Ends each request. */
  signal: AbortSignal
  /** Sends the requests that carry the credential. */
  http: Fetch
  /** One hop to a public address, for `credentials: 'omit'`. */
  publicFetch: Fetch
}

/** A credential whose requests end with one call, and may leave the credential out. */
export function forCall(credential: Credential, call: CallOptions): Credential {
  return {
    getToken: credential.getToken,
    config: credential.config,
    secrets: credential.secrets,
    recover: credential.recover,
    async http(url, init) {
      const signal = init?.signal ? either(call.signal, init.signal) : call.signal
      if (init?.credentials !== 'omit') return call.http(url, Object.assign({}, init, { signal }))
      const headers = without(credential, init.headers)
      return followRedirects(call.publicFetch)(url, { ...init, headers, signal })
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
