import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'timesheets',
  version: '1.0.0',
  displayName: 'Timesheets',
  description: 'Read your hours from a site that has a login form and no API.',
  auth: {
    type: 'cookie',
    loginUrl: 'https://timesheets.example.com/login',
    targetDomain: 'timesheets.example.com',
    session: {
      // A cheap page that only a logged-in visitor gets.
      probe: { path: '/account', alive: [200] },
      // What the site answers once the session has ended.
      dead: { status: [401, 302], redirectTo: '/login' },
    },
    reconnect: {
      // Each user binds these slots to entries of their own vault.
      credentials: [
        { key: 'username', label: 'Email' },
        { key: 'password', label: 'Password', secret: true },
        { key: 'otp', label: 'Authenticator seed', secret: true },
      ],
      steps: [
        { goto: 'loginUrl' },
        // An optional step that finds nothing costs its whole timeout, so keep that short.
        { click: 'text=Accept cookies', optional: true, timeoutMs: 1000 },
        { fill: 'input[name=email]', value: '{{cred:username}}' },
        { fill: 'input[name=password]', value: '{{cred:password}}' },
        { press: 'Enter' },
        { fill: 'input[autocomplete=one-time-code]', value: '{{totp:otp}}' },
        { click: 'text=Verify' },
      ],
    },
  },
})
