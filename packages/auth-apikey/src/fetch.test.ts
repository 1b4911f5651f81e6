import { createEgress } from '@workbench/egress'
import { startService } from '@workbench/fixtures/http'
import { afterAll, expect, test } from 'vitest'
import { apiKeyFetch } from './index.ts'

const egress = createEgress()
const away = await startService(({ headers }) => ({ key: headers['api-key'] }), '127.0.0.2')
const home = await startService((_, response) =>
  response.writeHead(302, { location: away.url }).end(),
)
afterAll(() => Promise.all([egress.close(), home.close(), away.close()]))

function fetchFor(allowedHosts, redirectFetch) {
  const auth = { headerName: 'Api-Key', allowedHosts }
  return apiKeyFetch({ auth, secret: 'k-1', fetch: egress.trusted, redirectFetch })
}

test('sends the key verbatim to declared hosts', async () => {
  const response = await fetchFor(['127.0.0.1', '127.0.0.2'])(home.url)
  expect(await response.json()).toEqual({ key: 'k-1' })
})

test('keeps it from an undeclared host, directly and by redirect', async () => {
  const fetch = fetchFor(['127.0.0.1'])
  await expect(fetch(away.url)).rejects.toMatchObject({ code: 'HOST_NOT_ALLOWED' })
  expect(await (await fetch(home.url)).json()).toEqual({})
})

test('leaves a redirect to an undeclared host to redirectFetch', async () => {
  const fetch = fetchFor(['127.0.0.1'], egress.publicOnly)
  await expect(fetch(home.url)).rejects.toMatchObject({ details: { reason: 'loopback' } })
})
