import { segments } from './path.ts'

// JSON cannot hold a symbol, so no provider's reply can be mistaken for a clone request.
// `Symbol.for` gives every copy of the SDK the same one.
const MARK = Symbol.for('workbench.cloneUrl')

export interface CloneUrlRequest {
  /** Under the manifest's `git.baseUrl`, percent-encoded and without `.git`. */
  repositoryPath: string
  push: boolean
}

/**
 * Returned as a tool's whole result, it reaches the agent as `{url, expiresAt}`: a short-lived
 * address that relays Git for that one repository, such as `team/app`.
 */
export function cloneUrl(repositoryPath: string, { push = false } = {}): CloneUrlRequest {
  const encoded = String(segments(repositoryPath.replace(/\.git\/*$/, '')))
  return Object.defineProperty({ repositoryPath: encoded, push }, MARK, { value: true })
}

export function isCloneUrl(result: unknown): result is CloneUrlRequest {
  return typeof result === 'object' && result !== null && MARK in result
}
