import { defineIntegration } from '@workbench/plugin-sdk'

export default defineIntegration({
  name: 'my-plugin',
  version: '0.1.0',
  displayName: 'My plugin',
  description: 'Tell the time anywhere, and whether a site is up.',
  // Nobody signs in, so the tools work as soon as the plugin loads.
  auth: { type: 'none' },
})
