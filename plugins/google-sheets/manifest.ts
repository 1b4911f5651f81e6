import { googleAuth } from '@workbench/google-kit'
import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'google-sheets',
  version: '0.1.0',
  displayName: 'Google Sheets',
  description: 'Read, write and create spreadsheets.',
  logo: 'logo.svg',
  categories: ['productivity'],
  auth: googleAuth({
    scopes: ['spreadsheets', 'drive.file'],
    allowedHosts: ['sheets.googleapis.com', 'www.googleapis.com'],
  }),
  proxy: { baseUrl: 'https://sheets.googleapis.com/v4' },
})
