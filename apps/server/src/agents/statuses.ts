import type { Statuses } from '../http/errors.ts'

export const agentsStatuses: Statuses = { AGENT_REQUEST_EXPIRED: 410 }
