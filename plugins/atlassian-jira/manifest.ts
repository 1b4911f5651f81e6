import { atlassianAuth } from '@workbench/atlassian-kit'
import { defineIntegration } from '@workbench/plugin-sdk'
import { jira } from './tools/jira.ts'

export default defineIntegration({
  name: 'atlassian-jira',
  version: '0.1.0',
  displayName: 'Jira',
  description: 'Find, create, edit and move issues in Jira Cloud.',
  logo: 'logo.svg',
  categories: ['productivity'],
  auth: atlassianAuth([
    'read:jira-work',
    'write:jira-work',
    'read:jira-user',
    'read:me',
    // Boards need both.
    'read:board-scope:jira-software',
    'read:project:jira',
  ]),
  proxy: { baseUrl: jira.proxyBaseUrl },
})
