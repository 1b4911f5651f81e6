import { atlassianAuth } from '@workbench/atlassian-kit'
import { defineIntegration } from '@workbench/plugin-sdk'
import { confluence } from './tools/confluence.ts'

export default defineIntegration({
  name: 'atlassian-confluence',
  version: '0.1.0',
  displayName: 'Confluence',
  description: 'Search, read and write pages in Confluence Cloud.',
  logo: 'logo.svg',
  categories: ['productivity'],
  auth: atlassianAuth([
    'read:page:confluence',
    'write:page:confluence',
    'delete:page:confluence',
    'read:space:confluence',
    'read:attachment:confluence',
    // Search, as a classic scope and as a granular one.
    'search:confluence',
    'read:content-details:confluence',
  ]),
  proxy: { baseUrl: confluence.proxyBaseUrl },
})
