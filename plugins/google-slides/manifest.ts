import { googleAuth } from '@workbench/google-kit'
import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'google-slides',
  version: '0.1.0',
  displayName: 'Google Slides',
  description: 'Read presentations, and build them from Markdown.',
  logo: 'logo.svg',
  categories: ['productivity'],
  auth: googleAuth({
    scopes: ['presentations', 'drive.file'],
    allowedHosts: ['slides.googleapis.com', 'www.googleapis.com'],
  }),
  proxy: { baseUrl: 'https://slides.googleapis.com/v1' },
})
