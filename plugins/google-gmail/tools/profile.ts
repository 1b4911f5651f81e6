import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'

export const profile = defineTool({
  name: 'google_gmail_profile',
  description: 'Show which Gmail account is connected: its address and how much mail it holds.',
  integration: 'google-gmail',
  effect: 'read',
  keywords: ['my email address', 'who am i', 'mailbox size'],
  inputSchema: z.object({}),
  async handler(ctx) {
    const { emailAddress, messagesTotal, threadsTotal } = await api(ctx).get<{
      emailAddress: string
      messagesTotal: number
      threadsTotal: number
    }>(path`/profile`)
    return { emailAddress, messagesTotal, threadsTotal }
  },
})
