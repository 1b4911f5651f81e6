import { inspect } from 'node:util'
import { expect, test } from 'vitest'
import { splitValues } from './index.ts'

const fields = [
  { key: 'apiKey', label: 'API key', secret: true },
  { key: 'region', label: 'Region', options: ['US', 'EU'] },
  { key: 'team', label: 'Team', optional: true },
]
const valid = { apiKey: 'SECRET', region: 'EU' }

function failureOf(values) {
  try {
    splitValues({ fields }, values)
  } catch (error) {
    return error
  }
}

test('parts the secret from the config, trimming what was pasted', () => {
  const values = { apiKey: '\ufeff Bearer SECRET\u00a0\r\n', region: ' EU', team: '東京 ' }
  expect(splitValues({ fields }, values)).toEqual({
    secret: 'Bearer SECRET',
    config: { region: 'EU', team: '東京' },
  })
})

test.each([undefined, null, '', ' '])('an optional field given as %j is absent', (team) => {
  expect(splitValues({ fields }, { ...valid, team }).config).toStrictEqual({ region: 'EU' })
})

test.each([
  ['apiKey', ' ', 'is required'],
  ['apiKey', ['SECRET'], 'must be text'],
  ['apiKey', 'SECRET\r\nx: y', 'line break'],
  ['apiKey', 'SECRET\u200b', 'invisible character'],
  ['apiKey', 'SECRET\0', 'invisible character'],
  ['apiKey', '“SECRET”', 'a header cannot carry'],
  ['region', 'SECRET', 'one of: US, EU'],
  ['team', 12, 'must be text'],
  ['team', 'a\u200bb', 'invisible character'],
  ['apikey', 'SECRET', 'The fields are: apiKey, region, team'],
  ['__proto__', 'SECRET', 'is not a field'],
])('%s as %j: %s', (path, value, message) => {
  const error = failureOf({ ...valid, [path]: value })
  expect(error.code).toBe('INVALID_VALUES')
  expect(error.details.issues).toEqual([{ path, message: expect.stringContaining(message) }])
  expect(inspect(error, { depth: 9 })).not.toContain('SECRET')
})

test.each([[null], ['SECRET'], [['SECRET']]])('%j is not a set of values', (values) => {
  expect(failureOf(values).message).toBe('The values must be an object with: apiKey, region, team.')
})

test('reports every issue at once', () => {
  expect(failureOf({}).message).toBe('API key is required. Region is required.')
})

test('needs exactly one secret field', () => {
  expect(() => splitValues({ fields: fields.slice(1) }, {})).toThrow('Exactly one field')
})
