import { pageQuery } from '@workbench/google-kit'
import { defineTool, pageArgs } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, eventPath, eventsPath, zoneOf } from './api.ts'
import { calendarId, EventRef, time, timeZone } from './args.ts'
import { type Event, eventDetails, eventOutline } from './event.ts'
import { today, windowOf } from './times.ts'

export const listEvents = defineTool({
  name: 'google_calendar_list_events',
  description:
    'List or search the events of a Google Calendar in order of time, from today unless told otherwise. A repeating event shows once for each occurrence. For guests and notes, use google_calendar_get_event.',
  integration: 'google-calendar',
  effect: 'read',
  keywords: [
    'agenda',
    'my schedule',
    'meetings',
    'appointments',
    'upcoming',
    'tomorrow',
    'week',
    'today',
    'next meeting',
    'plans',
    'when is',
    'my day',
    'my week',
    'morning',
    'afternoon',
    'weekend',
  ],
  inputSchema: z.object({
    calendarId,
    from: time('The first day, or a time. Today by default.').optional(),
    to: time('The last day, which is included, or a time.').optional(),
    query: z.string().optional().describe('Words in the title, notes, place or guests.'),
    timeZone,
    ...pageArgs(),
  }),
  async handler(ctx, args) {
    const zone = await zoneOf(ctx, args)
    const query = {
      ...windowOf({ from: args.from ?? today(zone), to: args.to }, zone),
      q: args.query,
      timeZone: zone,
      singleEvents: true,
      orderBy: 'startTime',
      ...pageQuery(args, 'maxResults'),
    }
    const { items = [], nextPageToken } = await api(ctx).get<{
      items?: Event[]
      nextPageToken?: string
    }>(eventsPath(args), { query })
    return { timeZone: zone, events: items.map(eventOutline), nextCursor: nextPageToken }
  },
})

export const getEvent = defineTool({
  name: 'google_calendar_get_event',
  description:
    'Read one Google Calendar event: its notes, video link, guests and their answers. Without its id, use google_calendar_list_events.',
  integration: 'google-calendar',
  effect: 'read',
  keywords: ['meeting details', 'who is coming', 'attendees', 'who accepted', 'dial in'],
  inputSchema: EventRef,
  handler: async (ctx, args) => eventDetails(await api(ctx).get<Event>(eventPath(args))),
})
