import { expect, it } from 'vitest'
import { describeStep } from './describe.ts'

const recipe = { credentials: [{ key: 'password', label: 'Password' }] }

it.each([
  [{ goto: 'loginUrl' }, 'Open the login page.'],
  [{ fill: '#p', value: '{{cred:password}}' }, 'Type your “Password” into “#p”.'],
  [
    { fill: '#c', value: '{{totp:otp}}', label: 'the field Code' },
    'Type a one-time code into the field Code.',
  ],
  [{ click: 'text=Not now', optional: true }, 'Click “Not now”, if the site needs it.'],
])('describes %j', (step, sentence) => {
  expect(describeStep(step, recipe)).toBe(sentence)
})
