import type { Grant, Key } from '../../api/agents.ts'
import { type IntegrationSummary, isPlugin, isSetUp } from '../../api/integrations.ts'

/** The activity record may be off or pruned, so an agent this old that is in use counts as having called. */
const ESTABLISHED_MS = 86_400_000

/** How far someone is with setting up. */
export interface Progress {
  /** The integrations that they have set up, including those that fail now. */
  services: IntegrationSummary[]
  /** Most recently used first. */
  agents: (Key | Grant)[]
  /** The name of an agent that has reached workbench. */
  withAccess?: string
  /** The name of an agent that has called a tool. */
  caller?: string
  isDone: boolean
}

export function progressOf(
  integrations: IntegrationSummary[],
  agents: (Key | Grant)[],
  lastCaller: string | null,
): Progress {
  // A plugin that needs no sign-in works from the start, so nobody has set it up.
  const services = integrations.filter(
    (it) => isSetUp(it) && !(isPlugin(it) && it.authType === 'none'),
  )
  const byUse = agents.toSorted((a, b) => (b.lastUsedAt ?? 0) - (a.lastUsedAt ?? 0))
  const inUse = byUse.filter(({ lastUsedAt }) => lastUsedAt)
  const established = inUse.find(({ createdAt }) => createdAt < Date.now() - ESTABLISHED_MS)
  const caller = lastCaller ?? established?.name
  return {
    services,
    agents: byUse,
    withAccess: inUse[0]?.name,
    caller,
    isDone: services.length > 0 && caller !== undefined,
  }
}
