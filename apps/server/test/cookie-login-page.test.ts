import { hasChromium } from '@workbench/fixtures/chromium'
import { startService } from '@workbench/fixtures/http'
import { pluginFiles } from '@workbench/fixtures/login-site/plugin'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startCookieWorld } from './cookie-world.ts'

describe.runIf(hasChromium())('a login page that does not load', () => {
  let world
  beforeAll(async () => {
    const service = await startService(({ url }, response) => {
      if (url === '/dropped') return void response.destroy()
      return response.writeHead(302, { location: url }).end()
    }, '127.0.0.2')
    const siteAt = (loginUrl) => ({
      close: service.close,
      pluginFiles: (name) =>
        pluginFiles(name, { type: 'cookie', loginUrl, targetDomain: '127.0.0.2' }, service.url),
    })
    world = await startCookieWorld({
      dropped: siteAt(`${service.url}/dropped`),
      loop: siteAt(`${service.url}/loop`),
      tls: siteAt(`https://127.0.0.2:${service.port}/`),
    })
  })
  afterAll(() => world?.close())

  test.each([
    ['dropped', 'ERR_EMPTY_RESPONSE'],
    ['loop', 'ERR_TOO_MANY_REDIRECTS'],
    ['tls', 'ERR_SSL_PROTOCOL_ERROR'],
  ])('%s says why, and leaves no login open', async (name, cause) => {
    const { status, body } = await world.portal.request('POST', `/api/auth/cookie/${name}/start`)
    expect([status, body.error]).toEqual([502, 'UPSTREAM_UNREACHABLE'])
    expect(body.message).toContain(cause)
    await expect.poll(async () => (await world.status(name)).connecting).toBe(false)
  })
})
