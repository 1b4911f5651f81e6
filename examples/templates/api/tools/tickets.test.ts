import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runTool, scriptedFetch } from '@workbench/plugin-sdk/testing'
import { closeTicket, listTickets } from './tickets.ts'

const ticket = { id: 'T-12', title: 'Printer on fire', status: 'open' }

test('lists open tickets, without the fields that an agent does not need', async () => {
  const { fetch, requests } = scriptedFetch({ tickets: [{ ...ticket, views: 3 }], next: 'p2' })

  const result = await runTool(listTickets, {}, { fetch })

  assert.deepEqual(requests[0]?.query, { status: 'open', limit: '25' })
  assert.deepEqual(result, { tickets: [ticket], nextCursor: 'p2' })
})

test('closes a ticket', async () => {
  const { fetch, requests } = scriptedFetch({ ...ticket, status: 'closed' })

  const result = await runTool(closeTicket, { id: 'T-12' }, { fetch })

  assert.equal(requests[0]?.method, 'PATCH')
  assert.equal(requests[0]?.path, '/api/tickets/T-12')
  assert.deepEqual(requests[0]?.json, { status: 'closed' })
  assert.equal(result.status, 'closed')
})

test("passes on the service's reason for a failure", async () => {
  const { fetch } = scriptedFetch(Response.json({ message: 'No such ticket' }, { status: 404 }))

  await assert.rejects(runTool(closeTicket, { id: 'T-99' }, { fetch }), {
    code: 'UPSTREAM_ERROR',
    message: /No such ticket/,
  })
})
