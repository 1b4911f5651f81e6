import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'my-plugin',
  version: '0.1.0',
  displayName: 'My plugin',
  description: 'List and close support tickets.',
  auth: {
    type: 'cookie',
    loginUrl: 'https://desk.example.com/login',
    // The cookies go to this domain and its subdomains, and nowhere else.
    targetDomain: 'desk.example.com',
    // How workbench tells a live session from one that has ended.
    session: {
      probe: { path: '/api/me', alive: [200] },
      dead: { status: [401] },
    },
    // Optional: how to log in again, with secrets from the user's vault.
    reconnect: {
      credentials: [
        { key: 'email', label: 'Email' },
        { key: 'password', label: 'Password', secret: true },
      ],
      steps: [
        { goto: 'loginUrl' },
        { fill: '#email', value: '{{cred:email}}' },
        { fill: '#password', value: '{{cred:password}}' },
        { click: 'button[type=submit]' },
      ],
    },
  },
})
