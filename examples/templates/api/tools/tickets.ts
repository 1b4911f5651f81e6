import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'

interface Ticket {
  id: string
  title: string
  status: 'open' | 'closed'
}

/** An agent pays for every field it reads, so return only those it needs. */
const summary = ({ id, title, status }: Ticket) => ({ id, title, status })

export const listTickets = defineTool({
  name: 'my_plugin_list_tickets',
  description: 'List support tickets, newest first, with their ids.',
  integration: 'my-plugin',
  effect: 'read',
  keywords: ['issues', 'requests'],
  inputSchema: z.object({ status: z.enum(['open', 'closed']).default('open'), ...pageArgs() }),
  async handler(ctx, query) {
    const page = await api(ctx).get<{ tickets: Ticket[]; next?: string }>(path`/tickets`, { query })
    return { tickets: page.tickets.map(summary), nextCursor: page.next }
  },
})

export const closeTicket = defineTool({
  name: 'my_plugin_close_ticket',
  description: 'Close one support ticket. Without its id, use my_plugin_list_tickets.',
  integration: 'my-plugin',
  effect: 'write',
  inputSchema: z.object({ id: z.string().describe("The ticket's id, such as T-12.") }),
  async handler(ctx, { id }) {
    // `path` encodes the id, so that it cannot lead to another resource.
    const ticket = await api(ctx).patch<Ticket>(path`/tickets/${id}`, {
      json: { status: 'closed' },
    })
    return summary(ticket)
  },
})
