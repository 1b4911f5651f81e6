import { googleAuth } from '@workbench/google-kit'
import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'google-gmail',
  version: '0.1.0',
  displayName: 'Gmail',
  description: 'Search, read, send and organize email.',
  logo: 'logo.svg',
  categories: ['communication'],
  auth: googleAuth({ scopes: ['gmail.modify'], allowedHosts: ['gmail.googleapis.com'] }),
  proxy: { baseUrl: 'https://gmail.googleapis.com/gmail/v1' },
})
