import { type Clock, hashToken, type Records, randomToken } from '@workbench/common'

const TICKET_TTL_MS = 30_000

export interface Ticket {
  userId: string
  /** The portal session that asked for it. */
  sessionId: string
  viewId: string
}

/** A WebSocket cannot carry the portal's proof header, so a ticket stands in for it, once. */
export interface Tickets {
  issue(ticket: Ticket): Promise<string>
  /** Uses it up, whoever presents it. */
  redeem(token: string, sessionId: string): Promise<Ticket | undefined>
}

export function createTickets(options: { records: Records<Ticket>; now?: Clock }): Tickets {
  const { records, now = Date.now } = options
  return {
    async issue(ticket) {
      const token = randomToken('wbv_')
      const expiresAt = now() + TICKET_TTL_MS
      await records.put(hashToken(token), ticket, { userId: ticket.userId, expiresAt })
      return token
    },

    async redeem(token, sessionId) {
      const ticket = await records.take(hashToken(token))
      return ticket?.sessionId === sessionId ? ticket : undefined
    },
  }
}
