import type { ProxyConfig } from '@workbench/plugin-sdk'
import { pathMatcher } from './deny.ts'

const READING_METHODS = ['GET', 'HEAD', 'OPTIONS']

/** What a manifest says about one raw request. */
export interface RequestRules {
  effect: 'read' | 'write'
  isClosed: boolean
  /** Names that it may not hold, if it goes to a GraphQL endpoint. */
  deniedNames: string[]
  /** Fields to mask in its reply. */
  secretFields: string[]
}

const effectOfMethod = (method: string) => (READING_METHODS.includes(method) ? 'read' : 'write')

/** `path` is under the base, as it was sent. */
export function rulesFor(proxy: ProxyConfig, method: string, path: string): RequestRules {
  const isIn = pathMatcher(path)
  const graphql = proxy.graphql && isIn([proxy.graphql.path]) ? proxy.graphql : undefined
  const effect = graphql || isIn(proxy.writes) ? 'write' : effectOfMethod(method)
  return {
    effect,
    isClosed: isIn(proxy.deny) || (effect === 'write' && isIn(proxy.denyWrites)),
    deniedNames: graphql?.deny ?? [],
    secretFields: Object.entries(proxy.secretFields ?? {}).flatMap(([glob, fields]) =>
      isIn([glob]) ? fields : [],
    ),
  }
}
