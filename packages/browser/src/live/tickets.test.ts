import { memoryRecords } from '@workbench/common'
import { expect, test } from 'vitest'
import { createTickets } from './tickets.ts'

test('a ticket lasts 30 seconds', async () => {
  let time = 0
  const now = () => time
  const tickets = createTickets({ records: memoryRecords({ now }), now })
  const ticket = { userId: 'u', sessionId: 's', viewId: 'agent' }
  const [first, second] = [await tickets.issue(ticket), await tickets.issue(ticket)]
  time = 29_999
  expect(await tickets.redeem(first, 's')).toEqual(ticket)
  time = 30_000
  expect(await tickets.redeem(second, 's')).toBeUndefined()
})
