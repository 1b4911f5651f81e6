import { freePort, startService } from '@workbench/fixtures/http'
import { authorize } from '@workbench/fixtures/oidc'
import { expect, onTestFinished, test, vi } from 'vitest'
import { hosted, queryOf, startProtected, startVendor } from '../test/world.ts'
import { createSignIns, memoryStore } from './index.ts'

const local = (store = memoryStore()) => createSignIns({ store, callback: 'loopback' })
const answers = (host, port) =>
  fetch(`http://${host}:${port}/`).then(
    () => true,
    () => false,
  )

test('signs in at localhost, on 127.0.0.1 alone, and then stops listening', async () => {
  const { server, close } = await startProtected()
  onTestFinished(close)
  const signIns = local()
  const started = await signIns.start('notes', server.url)
  const callback = queryOf(started).redirect_uri
  const { port } = new URL(callback)
  expect(callback).toBe(`http://localhost:${port}/callback`)
  expect([await answers('127.0.0.1', port), await answers('127.0.0.2', port)]).toEqual([
    true,
    false,
  ])

  expect((await fetch(`${callback}?code=x&state=stray`)).status).toBe(400)
  expect((await signIns.progress(started.id)).state).toBe('waiting')
  const page = await fetch(await authorize(started.url))
  expect(await page.text()).toBe('Signed in to notes. You can close this tab.')
  expect(await signIns.signedIn('notes', server.url)).toBe(true)
  expect(await answers('127.0.0.1', port)).toBe(false)
})

test("an app's port is reused by a second start, and freed by a cancel", async () => {
  const { url } = await startVendor()
  const store = memoryStore()
  const app = { clientId: 'mine', callbackPort: await freePort() }
  await local(store).start('v', url, app)
  const started = await local(store).start('v', url, app)
  expect(queryOf(started).redirect_uri).toBe(`http://localhost:${app.callbackPort}/callback`)
  await hosted({ store }).cancel(started.id)
  expect(await answers('127.0.0.1', app.callbackPort)).toBe(false)
})

test('the port is freed when the sign-in runs out, or cannot begin', async () => {
  const vendor = await startVendor()
  let time = Date.now()
  const signIns = createSignIns({ store: memoryStore(), callback: 'loopback', now: () => time })
  const { port } = new URL(queryOf(await signIns.start('v', vendor.url)).redirect_uri)
  time += 600_000
  await vi.waitFor(async () => expect(await answers('127.0.0.1', port)).toBe(false), 10_000)

  delete vendor.metadata.registration_endpoint
  const { details } = await signIns.start('v', vendor.url).catch((error) => error)
  expect(await answers('127.0.0.1', new URL(details.callbackUrl).port)).toBe(false)
})

test('a port in use is named', async () => {
  const [{ url }, { port, close }] = [await startVendor(), await startService(() => ({}))]
  onTestFinished(close)
  await expect(
    local().start('v', url, { clientId: 'mine', callbackPort: port }),
  ).rejects.toMatchObject({
    code: 'PORT_UNAVAILABLE',
    message: expect.stringContaining(`port ${port} (EADDRINUSE)`),
  })
})
