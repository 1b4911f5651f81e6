import type { Clock, Logger } from '@workbench/common'
import {
  type ConnectLinkOptions,
  createAuthorize,
  createCatalog,
  createConnectLinks,
  createRecentSecrets,
  type RecordCall,
  type Source,
} from '@workbench/core'
import type { Approvals } from '@workbench/policy'
import { createExecute } from './call/execute.ts'
import type { RawAccess } from './call/raw-access.ts'
import { connectingTools } from './meta/connecting.ts'
import { curlSessionTool } from './meta/curl-session.ts'
import { discoveryTools } from './meta/discovery.ts'
import { executionTools, presenter } from './meta/execution.ts'
import { exposedTools } from './meta/exposed.ts'
import type { ChangeAlerts } from './meta/wait.ts'
import { createLongResults } from './results/long-results.ts'
import type { ResultStore } from './results/store.ts'

export interface GatewayOptions {
  sources: Source[]
  links: ConnectLinkOptions
  results: ResultStore
  /** Without it there is no `curl_session`, and no tool gets a clone URL. */
  rawAccess?: RawAccess
  approvals: Approvals
  recordCall: RecordCall
  timeoutMs: number
  log: Logger
  /** Wakes those who wait for a connection or an approval. Without it they poll. */
  changes?: ChangeAlerts
  /** Ends waits early, so that they do not hold up a shutdown. */
  stopping?: AbortSignal
  now?: Clock
}

export type Gateway = ReturnType<typeof createGateway>

export function createGateway(options: GatewayOptions) {
  const { sources, links, results, rawAccess, approvals, now } = options
  const catalog = createCatalog(sources)
  const connectLinks = createConnectLinks(catalog, links)
  const authorize = createAuthorize(catalog, approvals)
  const secrets = createRecentSecrets()
  const execute = createExecute({
    ...options,
    catalog,
    authorize,
    connectLinks,
    onSecrets: secrets.add,
  })
  const longResults = createLongResults({ store: results, now })

  return {
    catalog,
    connectLinks,
    authorize,
    execute,
    metaTools: [
      ...discoveryTools(catalog),
      ...executionTools(execute, longResults),
      ...connectingTools(connectLinks, approvals, options),
      ...(rawAccess ? [curlSessionTool(rawAccess, connectLinks)] : []),
    ],
    exposedTools: exposedTools(catalog, execute, presenter(longResults)),
    /** Masks every secret in recent use, for text that belongs to no one call. */
    redact: secrets.redact,
  }
}
