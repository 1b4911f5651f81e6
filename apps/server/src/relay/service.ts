import type { Logger } from '@workbench/common'
import { createRemoteTools, type Upstreams } from '@workbench/remote-mcp'
import { VERSION } from '../product.ts'
import type { Core } from '../services.ts'

export function createRelay(
  { store, log }: { store: Core['store']; log: Logger },
  upstreams: Upstreams,
) {
  const info = { name: 'workbench', version: VERSION }
  return createRemoteTools({ upstreams, records: store.records('remote-tools'), info, log })
}
