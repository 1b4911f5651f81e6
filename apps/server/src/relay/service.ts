import type { Logger } from '@workbench/common'
import { createRemoteTools, type Upstreams } from '@workbench/remote-mcp'
import type { Store } from '@workbench/store'
import { VERSION } from '../product.ts'

interface Deps {
  store: Pick<Store, 'records'>
  log: Logger
}

export function createRelay({ store, log }: Deps, upstreams: Upstreams) {
  const info = { name: 'workbench', version: VERSION }
  return createRemoteTools({ upstreams, records: store.records('remote-tools'), info, log })
}
