import { createIds } from '../src/repositories/activity/ids.ts'
import { START } from './samples.ts'

const nextId = createIds()

/** A call made `ms` after START. */
export const call = (ms, extra = {}) => ({
  id: nextId(START + ms),
  at: START + ms,
  kind: 'call',
  userId: 'ann',
  email: 'ann@example.com',
  agentId: 'key_1',
  agentName: 'laptop',
  door: 'mcp',
  integration: 'desk',
  tool: 'desk_get',
  outcome: 'ok',
  durationMs: 12,
  ...extra,
})

export const change = (ms, extra = {}) =>
  call(ms, {
    kind: 'change',
    integration: undefined,
    tool: undefined,
    durationMs: undefined,
    action: 'key.created',
    subject: 'laptop',
    ...extra,
  })
