import { expect, test } from 'vitest'
import { checkNavigation } from './index.ts'

test.each([
  [' HTTPS://Example.com/a b\n', 'https://example.com/a%20b'],
  ['http://localhost:3000', 'http://localhost:3000/'],
  ['about:blank', 'about:blank'],
])('accepts %j', (url, href) => expect(checkNavigation(url).href).toBe(href))

test.each([
  'file:///note.txt',
  ' FI\tLE:///note.txt',
  'chrome://version',
  'about:version',
  'view-source:https://example.com',
  'javascript:alert(1)',
  'data:text/html,hi',
  'blob:https://example.com/1',
  'mailto:a@example.com',
])('refuses the scheme of %j', (url) => {
  expect(() => checkNavigation(url)).toThrow(expect.objectContaining({ code: 'HOST_NOT_ALLOWED' }))
})

test.each(['', 'example.com', 'localhost:3000/login', '//example.com'])(
  'asks for %j in full',
  (url) => {
    expect(() => checkNavigation(url)).toThrow(expect.objectContaining({ code: 'INVALID_URL' }))
  },
)
