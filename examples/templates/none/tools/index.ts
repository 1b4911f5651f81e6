import { defineTool, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'

export const getTime = defineTool({
  name: 'my_plugin_get_time',
  description: 'Tell the date and time in a time zone, now or at a given moment.',
  integration: 'my-plugin',
  effect: 'read',
  keywords: ['clock', 'timezone'],
  inputSchema: z.object({
    timeZone: z.string().default('UTC').describe('An IANA name, such as Asia/Tokyo.'),
    at: z.iso.datetime({ offset: true }).optional().describe('An ISO time. Now by default.'),
  }),
  handler(_ctx, { timeZone, at }) {
    try {
      // Swedish dates read as YYYY-MM-DD hh:mm:ss.
      return { timeZone, time: new Date(at ?? Date.now()).toLocaleString('sv', { timeZone }) }
    } catch {
      throw new ToolError('INVALID_ARGS', `${timeZone} is not a time zone. Try Asia/Tokyo or UTC.`)
    }
  },
})

export const checkSite = defineTool({
  name: 'my_plugin_check_site',
  description: 'Check whether a public web site is up, and give its HTTP status.',
  integration: 'my-plugin',
  effect: 'read',
  inputSchema: z.object({ url: z.url({ protocol: /^https?$/ }) }),
  async handler(ctx, { url }) {
    // The agent chose this URL: 'omit' keeps the request away from private addresses.
    const { ok, status } = await ctx.http(url, { method: 'HEAD', credentials: 'omit' })
    return { up: ok, status }
  },
})
