import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'httpbin-cookie',
  version: '0.1.0',
  displayName: 'httpbin',
  description: 'Try cookie sign-in on a site that needs no account.',
  categories: ['demo'],
  auth: {
    type: 'cookie',
    // httpbin has no accounts. Opening this page sets a cookie, as a login would.
    loginUrl: 'https://httpbin.org/cookies/set?session=test123',
    targetDomain: 'httpbin.org',
  },
})
