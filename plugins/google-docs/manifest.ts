import { googleAuth } from '@workbench/google-kit'
import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'google-docs',
  version: '0.1.0',
  displayName: 'Google Docs',
  description: 'Read and write documents as Markdown.',
  logo: 'logo.svg',
  categories: ['productivity'],
  auth: googleAuth({
    scopes: ['documents', 'drive.file'],
    allowedHosts: ['docs.googleapis.com', 'www.googleapis.com'],
  }),
  proxy: { baseUrl: 'https://docs.googleapis.com/v1' },
})
