import { expect, it } from 'vitest'
import { withRecipe } from './edit-recipe.ts'

const SSO = 'https://sso.example.com'
const fill = { fill: '#pw', value: '{{cred:password}}' }
const allow = { click: 'text=Allow', optional: true }
const reconnect = {
  credentials: [{ key: 'password', label: 'Password', secret: true }],
  allowHosts: ['sso.example.com'],
  steps: [fill, allow].map((step) => ({ ...step, on: SSO })),
}
const auth = {
  type: 'cookie',
  loginUrl: 'https://app.example.com/',
  targetDomain: 'app.example.com',
  reconnect,
}
const edit = (change) => withRecipe(auth, { ...reconnect, ...change }).reconnect

it('keeps edited steps on the origin that they were recorded on', () => {
  const steps = [{ ...fill, fill: '#other' }, allow]
  expect(edit({ steps }).steps).toEqual(steps.map((step) => ({ ...step, on: SSO })))
  expect(withRecipe(auth, null).reconnect).toBeUndefined()
})

it.each([
  [{ steps: [{ ...fill, on: '/' }] }, 'would be typed on app.example.com'],
  [{ allowHosts: ['sso.example.com', 'evil.example'] }, 'did not go to evil.example'],
  [{ steps: [{ ...fill, value: '{{cred:nope}}' }] }, 'Step 1: {{cred:nope}} names no key'],
  [{ steps: [] }, 'steps: List at least one step'],
])('refuses %j', (change, message) => {
  expect(() => edit(change)).toThrow(message)
})
