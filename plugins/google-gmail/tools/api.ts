import { googleApi } from '@workbench/google-kit'
import { z } from 'zod'

export const api = googleApi({
  name: 'Gmail',
  baseUrl: 'https://gmail.googleapis.com/gmail/v1/users/me',
})

export const id = (description: string) => z.string().trim().min(1).describe(description)
export const messageId = id('From google_gmail_list or google_gmail_get_thread.')

export interface MessageRef {
  id: string
  threadId: string
  labelIds?: string[]
}

export const webUrl = (threadId: string) => `https://mail.google.com/mail/#all/${threadId}`
