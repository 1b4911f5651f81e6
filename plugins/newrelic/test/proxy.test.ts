import { testContext } from '@workbench/plugin-sdk/testing'
import { expect, test } from 'vitest'
import manifest from '../manifest.ts'

test.each([
  ['US', 'https://api.newrelic.com/graphql'],
  ['EU', 'https://api.eu.newrelic.com/graphql'],
  ['JP', 'https://api.jp.newrelic.com/graphql'],
])('raw access in the region %s goes to %s', (region, url) => {
  expect(manifest.proxy.baseUrl(testContext({ fetch, config: { region } }))).toBe(url)
})
