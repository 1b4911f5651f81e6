import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api, zoneOf } from './api.ts'
import { time, timeZone } from './args.ts'
import { showTime, windowOf } from './times.ts'

interface Period {
  start: string
  end: string
}

interface FreeBusy {
  timeMin: string
  timeMax: string
  calendars: Record<string, { busy?: Period[]; errors?: { reason: string }[] }>
}

export const freeBusy = defineTool({
  name: 'google_calendar_freebusy',
  description:
    'See when people or rooms are busy in Google Calendar, and the gaps in which all are free, nights included. If a calendar cannot be read, it is marked unknown and no gaps are given.',
  integration: 'google-calendar',
  effect: 'read',
  keywords: [
    'availability',
    'available',
    'find a time',
    'open slot',
    'when can we meet',
    'free',
    'busy',
    'meet',
    'gap',
  ],
  inputSchema: z.object({
    calendars: z
      .array(z.string().trim().min(1))
      .min(1)
      .max(50)
      .default(['primary'])
      .describe('Email addresses or calendar ids. Include "primary" for the user.'),
    from: time('The first day, or a time.'),
    to: time('The last day, which is included, or a time.'),
    minMinutes: z.int().positive().default(15).describe('The shortest gap worth listing.'),
    timeZone,
  }),
  async handler(ctx, args) {
    const zone = await zoneOf(ctx, args)
    const items = args.calendars.map((id) => ({ id }))
    const json = { ...windowOf(args, zone), timeZone: zone, items }
    const found = await api(ctx).post<FreeBusy>(path`/freeBusy`, { json })

    // Google gives a calendar that it cannot read an empty list, which would pass for free.
    const calendars = Object.entries(found.calendars).map(([calendarId, { busy = [], errors }]) =>
      errors?.length ? { calendarId, unknown: errors[0]?.reason } : { calendarId, busy },
    )
    const free = gapsIn(found)
      .filter(({ start, end }) => end - start >= args.minMinutes * 60_000)
      .map(({ start, end }) => ({ start: showTime(start, zone), end: showTime(end, zone) }))
    return {
      timeZone: zone,
      calendars,
      free: calendars.every(({ busy }) => busy) ? free : undefined,
    }
  },
})

function gapsIn({ timeMin, timeMax, calendars }: FreeBusy) {
  const periods = Object.values(calendars)
    .flatMap(({ busy = [] }) => busy)
    .map(({ start, end }) => ({ start: Date.parse(start), end: Date.parse(end) }))
    .sort((a, b) => a.start - b.start)
  const gaps = []
  let freeFrom = Date.parse(timeMin)
  for (const { start, end } of periods) {
    if (start > freeFrom) gaps.push({ start: freeFrom, end: start })
    freeFrom = Math.max(freeFrom, end)
  }
  return [...gaps, { start: freeFrom, end: Date.parse(timeMax) }]
}
