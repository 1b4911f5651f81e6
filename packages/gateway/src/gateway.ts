import type { Clock } from '@workbench/common'
import type { ConnectLinks } from '@workbench/core'
import type { Approvals } from '@workbench/policy'
import { createExecute, type ExecuteOptions } from './call/execute.ts'
import { connectingTools } from './meta/connecting.ts'
import { curlSessionTool } from './meta/curl-session.ts'
import { discoveryTools } from './meta/discovery.ts'
import { executionTools, presenter } from './meta/execution.ts'
import { exposedTools } from './meta/exposed.ts'
import type { ChangeAlerts } from './meta/wait.ts'
import { createLongResults } from './results/long-results.ts'
import type { ResultStore } from './results/store.ts'

export interface GatewayOptions extends ExecuteOptions {
  connectLinks: ConnectLinks
  results: ResultStore
  approvals: Approvals
  /** Wakes those who wait for a connection or an approval. Without it they poll. */
  changes?: ChangeAlerts
  /** Ends waits early, so that they do not hold up a shutdown. */
  stopping?: AbortSignal
  now?: Clock
}

export type Gateway = ReturnType<typeof createGateway>

export function createGateway(options: GatewayOptions) {
  const { catalog, connectLinks, results, rawAccess, approvals, now } = options
  const execute = createExecute(options)
  const longResults = createLongResults({ store: results, now })

  return {
    execute,
    metaTools: [
      ...discoveryTools(catalog),
      ...executionTools(execute, longResults),
      ...connectingTools(connectLinks, approvals, options),
      ...(rawAccess ? [curlSessionTool(rawAccess)] : []),
    ],
    exposedTools: exposedTools(catalog, execute, presenter(longResults)),
  }
}
