import { expect, test } from 'vitest'
import { PolicySchema, READ_ONLY } from './index.ts'

test.each([{}, READ_ONLY, { integrations: [] }, { integrations: ['desk'], effects: {} }])(
  'keeps %j as it is',
  (policy) => expect(PolicySchema.parse(policy)).toStrictEqual(policy),
)

test.each([
  { integration: ['desk'] },
  { integrations: 'desk' },
  { effects: { writes: 'deny' } },
  { effects: { write: 'no' } },
])('refuses %j, which would restrict nothing', (policy) => {
  expect(PolicySchema.safeParse(policy).success).toBe(false)
})
