import { defineApi, defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'

const api = defineApi({ name: 'Timesheets', baseUrl: 'https://timesheets.example.com' })

interface Entry {
  date: string
  project: string
  hours: number
}

export const listHours = defineTool({
  name: 'timesheets_list_hours',
  description: 'List the hours that you booked in one week, by day and project.',
  integration: 'timesheets',
  effect: 'read',
  inputSchema: z.object({ date: z.iso.date().describe('Any day of that week, as YYYY-MM-DD.') }),
  // The request that the site's own page makes. workbench adds the cookies, and logs in if need be.
  async handler(ctx, { date }) {
    const entries = await api(ctx).get<Entry[]>(path`/ajax/week`, { query: { date } })
    return { entries: entries.map(({ date, project, hours }) => ({ date, project, hours })) }
  },
})
