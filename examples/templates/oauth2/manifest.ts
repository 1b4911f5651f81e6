import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'my-plugin',
  version: '0.1.0',
  displayName: 'My plugin',
  description: 'List and close support tickets.',
  auth: {
    type: 'oauth2',
    authorizationUrl: 'https://desk.example.com/oauth/authorize',
    tokenUrl: 'https://desk.example.com/oauth/token',
    scopes: ['tickets:read', 'tickets:write'],
    // The token goes to these hosts and their subdomains, and nowhere else.
    allowedHosts: ['desk.example.com'],
  },
})
