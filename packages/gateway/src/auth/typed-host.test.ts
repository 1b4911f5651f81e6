import { expect, test } from 'vitest'
import { isTypedHost } from './typed-host.ts'

const typed = (template, value, field = {}) =>
  isTypedHost(template.replace('VALUE', value), [{ key: 'site', ...field }], { site: value })

test.each([
  ['VALUE/api', 'https://desk.corp.test'],
  ['VALUE/api', 'HTTPS://Desk.Corp.Test:8443/base/'],
  ['VALUE/api', 'http:127.0.0.1'],
  ['VALUE/api', 'https://ann:pw@desk'],
  ['https://VALUE/api', 'localhost:8080'],
  ['https://VALUE/api', '2130706433'],
  ['https://VALUE/api', '0x7f.1'],
  ['https://VALUE/api', '[::ffff:127.0.0.1]:80'],
  ['https://VALUE/api', 'ｄｅｓｋ。corp'],
  ['https://VALUE.desk.test/api', 'acme'],
  ['https://VALUE.desk.test/api', '127.1/'],
  ['https://VALUE.desk.test/api', '%31%32%37.1\\'],
  ['https://desk.testVALUE', '@127.1#'],
  ['https://api-VALUE/api', 'eu.corp.test'],
])('%s with %j has a typed host', (template, value) => {
  expect(typed(template, value)).toBe(true)
})

test.each([
  ['https://desk.corp.test/teams/VALUE', 'red'],
  ['https://desk.corp.test/teams/VALUE', 'es'],
  ['http://127.0.0.1/accounts/VALUE', '1'],
  ['https://desk.corp.test/?user=VALUE', 'ann@example.com'],
])("%s with %j has the plugin's own", (template, value) => {
  expect(typed(template, value)).toBe(false)
})

test("a choice from the manifest's options is not typed", () => {
  expect(typed('https://VALUE.desk.test', 'eu', { options: ['us', 'eu'] })).toBe(false)
})
