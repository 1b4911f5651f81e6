import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'

export const getHeaders = defineTool({
  name: 'httpbin_get_headers',
  description:
    'Show the request headers that httpbin.org receives from workbench, Cookie among them. For the cookies alone, use httpbin_get_cookies.',
  integration: 'httpbin-cookie',
  effect: 'read',
  keywords: ['echo', 'user agent', 'inspect request'],
  inputSchema: z.object({}),
  async handler(ctx) {
    const { headers } = await api(ctx).get<{ headers: Record<string, string> }>(path`/headers`)
    return { headers }
  },
})
