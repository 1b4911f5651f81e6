import type { Clock, Logger, Records } from '@workbench/common'
import type { Network, OpenContext } from '@workbench/connections'
import type {
  Caller,
  ConnectionStore,
  ConnectLinks,
  InFlightLimit,
  RecordCall,
} from '@workbench/core'
import type { Integration } from '@workbench/plugin-sdk'
import type { Approvals } from '@workbench/policy'
import type { Registry } from '@workbench/registry'

export interface ProxyOptions {
  /** Where agents reach this server. */
  publicUrl: string
  registry: Registry
  connections: Pick<ConnectionStore, 'get'>
  openContext: OpenContext
  records<T>(kind: string): Records<T>
  /** A user's key or grant as it stands now. Nothing once it, or the user, may no longer act. */
  callerOf(agentId: string, userId: string): Promise<Caller | undefined>
  network: Network
  /** Whether the manifest or an admin lists this origin as one of the integration's instances. */
  isListedInstance(integration: Integration, origin: string): boolean
  /** Without them, only an agent whose policy says so can write. */
  approvals?: Pick<Approvals, 'redeem'>
  /** With them, NOT_CONNECTED carries a link at which the person signs in. */
  connectLinks?: Pick<ConnectLinks, 'create'>
  inFlight: InFlightLimit
  recordCall: RecordCall
  /** For opening a connection and finding its base URL. A transfer has no deadline. */
  timeoutMs: number
  log: Logger
  now?: Clock
}
