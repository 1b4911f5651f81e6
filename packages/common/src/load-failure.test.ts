import { expect, test } from 'vitest'
import { whyNotLoaded } from './load-failure.ts'

test.each([
  ['net::ERR_SOCKS_CONNECTION_FAILED', 'no connection could be made'],
  ['net::ERR_CERT_DATE_INVALID', 'its certificate was not accepted: ERR_CERT_DATE_INVALID'],
  ['net::ERR_INVALID_CHUNKED_ENCODING', 'ERR_INVALID_CHUNKED_ENCODING'],
  ['Timeout 30000ms exceeded', undefined],
])('%s is put in words, without its URL', (error, words) => {
  expect(whyNotLoaded(`page.goto: ${error} at https://example.com/?key=private`)).toBe(words)
})
