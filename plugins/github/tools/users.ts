import { defineTool, path } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { api } from './api.ts'

export interface User {
  login: string
}

interface Profile extends User {
  name: string | null
  email: string | null
  html_url: string
}

export const logins = (users?: User[] | null) => (users ?? []).map(({ login }) => login)

export const getMe = defineTool({
  name: 'github_get_me',
  description:
    'Show which GitHub account is connected. Use it to learn the login that "me" or "my" stands for, or to check the connection.',
  integration: 'github',
  effect: 'read',
  keywords: ['who am i', 'whoami', 'username', 'profile', 'current user'],
  inputSchema: z.object({}),
  async handler(ctx) {
    const { login, name, email, html_url } = await api(ctx).get<Profile>(path`/user`)
    return { login, name, email, url: html_url }
  },
})
