export interface Challenge {
  /** `insufficient_scope` calls for a new sign-in with more scope. */
  error?: string
  scope?: string
  resourceMetadata?: string
}

/** A parameter with a quoted or bare value, or else a lone word, which names a scheme. */
const PART = /([^\s,="]+)(?:\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]*)))?/g

/**
 * Reads the Bearer challenge in a `WWW-Authenticate` value, which may also hold other schemes.
 * oauth4webapi does not export its parser, and the MCP SDK's mixes up the schemes' parameters.
 */
export function parseChallenge(header: string): Challenge {
  const params = new Map<string, string>()
  let scheme = 'bearer'
  for (const [, word = '', quoted, bare] of header.matchAll(PART)) {
    const value = quoted?.replace(/\\(.)/g, '$1') ?? bare
    if (value === undefined) scheme = word.toLowerCase()
    else if (scheme === 'bearer' && value) params.set(word.toLowerCase(), value)
  }
  return {
    error: params.get('error'),
    scope: params.get('scope'),
    resourceMetadata: params.get('resource_metadata'),
  }
}
