import type { CodedError } from '@workbench/common'
import { endpointOf, formatEndpoint } from './addresses.ts'

const MAX_ENTRIES = 256

/** Chromium reports every refusal by a SOCKS proxy alike. This keeps the real causes. */
export interface FailureLog {
  record(key: string, failure: CodedError): void
  forget(key: string): void
  /** Why the latest attempt on this URL's host and port failed, if it did. */
  failureOf(url: string): CodedError | undefined
  lastBlock(url?: string): CodedError | undefined
}

export function createFailureLog(): FailureLog {
  const failures = new Map<string, CodedError>()

  function failureOf(url: string): CodedError | undefined {
    const parsed = URL.parse(url)
    return parsed ? failures.get(keyOf(parsed)) : undefined
  }

  return {
    record(key, failure) {
      failures.delete(key)
      failures.set(key, failure)
      const [oldest = key] = failures.keys()
      if (failures.size > MAX_ENTRIES) failures.delete(oldest)
    },
    forget: (key) => failures.delete(key),
    failureOf,
    lastBlock(url) {
      const candidates = url === undefined ? [...failures.values()] : [failureOf(url)]
      return candidates.findLast((failure) => failure?.code === 'HOST_NOT_ALLOWED')
    },
  }
}

/** `host:port`, or the scheme for a URL that does not pass through the proxy. */
export function keyOf(url: URL): string {
  return /^(http|ws)s?:$/.test(url.protocol) ? formatEndpoint(endpointOf(url)) : url.protocol
}
