import { setTimeout as sleep } from 'node:timers/promises'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'
import { DESK_KEY, deskPlugin, startDesk } from './desk.ts'

test('a process that is kept busy heeds what another changes within a second', async () => {
  const desk = await startDesk()
  const first = await startWorkbench({ plugins: deskPlugin(desk.url) })
  const second = await startWorkbench({ home: first.home, env: { SERVER_PUBLIC_URL: first.url } })
  onTestFinished(() => second.close().then(first.close).then(desk.close))
  const session = await signIn(first)
  const change = async (...request) => {
    const reply = await session.request(...request)
    expect(reply.status, reply.text).toBeLessThan(300)
    return reply.body
  }
  const { key, secret } = await change('POST', '/api/keys', { name: 'laptop' })
  await change('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY } })

  const body = { tool: 'desk_get_ticket', args: { number: 1 } }
  const call = () => second.request('POST', '/rest/desk', { key: secret, body })
  // Steady calls keep the change feed current, so that the caches outlive their half second.
  async function statusAfter(ms) {
    for (const end = Date.now() + ms; Date.now() < end; await sleep(50)) await call()
    return (await call()).status
  }

  expect(await statusAfter(2000)).toBe(200)
  await change('DELETE', '/api/connections/desk')
  expect(await statusAfter(1000)).toBe(409)
  await change('DELETE', `/api/keys/${key.id}`)
  expect(await statusAfter(1000)).toBe(401)
})
