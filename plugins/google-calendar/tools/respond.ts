import { defineTool, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, eventPath } from './api.ts'
import { EventRef, sendUpdates } from './args.ts'
import { type Event, eventOutline } from './event.ts'

export const respondToEvent = defineTool({
  name: 'google_calendar_respond_to_event',
  description:
    'Accept, decline or tentatively accept an invitation in Google Calendar. In google_calendar_list_events, an open invitation has myResponse needsAction.',
  integration: 'google-calendar',
  effect: 'write',
  keywords: ['rsvp', 'meeting invite', 'say yes', 'maybe', 'turn down', "can't make it", 'attend'],
  inputSchema: EventRef.extend({
    response: z.enum(['accepted', 'declined', 'tentative']).describe("The user's answer."),
    comment: z.string().optional().describe('A note for the organizer.'),
    sendUpdates,
  }),
  async handler(ctx, args) {
    const { attendees } = await api(ctx).get<Event>(eventPath(args))
    const guest = attendees?.find(({ self }) => self)
    if (!guest) {
      const message = "The calendar's owner is not a guest of this event, so has nothing to answer."
      throw new ToolError('INVALID_ARGS', message)
    }
    const answer = {
      ...guest,
      responseStatus: args.response,
      comment: args.comment ?? guest.comment,
    }
    // `attendeesOmitted` has Google change this one answer and keep the other guests.
    const json = { attendeesOmitted: true, attendees: [answer] }
    const query = { sendUpdates: args.sendUpdates }
    return eventOutline(await api(ctx).patch<Event>(eventPath(args), { json, query }))
  },
})
