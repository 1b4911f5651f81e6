import { pageQuery } from '@workbench/google-kit'
import { defineTool, pageArgs, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'

interface Calendar {
  id: string
  summary: string
  summaryOverride?: string
  primary?: boolean
  accessRole: string
  timeZone?: string
}

export const listCalendars = defineTool({
  name: 'google_calendar_list_calendars',
  description:
    'List the calendars that the user has in Google Calendar, their own and shared ones, with ids, time zones and access.',
  integration: 'google-calendar',
  effect: 'read',
  keywords: ['which calendars', 'team calendar', 'subscribed'],
  inputSchema: z.object(pageArgs({ defaultLimit: 50, maxLimit: 250 })),
  async handler(ctx, args) {
    const page = await api(ctx).get<{ items?: Calendar[]; nextPageToken?: string }>(
      path`/users/me/calendarList`,
      { query: pageQuery(args, 'maxResults') },
    )
    const calendars = (page.items ?? []).map((calendar) => ({
      calendarId: calendar.id,
      name: calendar.summaryOverride ?? calendar.summary,
      primary: calendar.primary,
      access: calendar.accessRole,
      timeZone: calendar.timeZone,
    }))
    return { calendars, nextCursor: page.nextPageToken }
  },
})
