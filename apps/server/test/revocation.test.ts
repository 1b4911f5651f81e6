import { setTimeout as sleep } from 'node:timers/promises'
import { signInAgent } from '@workbench/fixtures/oauth-agent'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'

test('a second after they are revoked, a key, a grant and a session work in no process', async () => {
  const first = await startWorkbench()
  const second = await startWorkbench({ home: first.home, env: { SERVER_PUBLIC_URL: first.url } })
  onTestFinished(() => second.close().then(first.close))
  const session = await signIn(first)
  const { key, secret } = (await session.request('POST', '/api/keys', { name: 'laptop' })).body
  const agent = await signInAgent(`${first.url}/mcp`, 'v2', async (url) => {
    const page = (await fetch(url, { redirect: 'manual' })).headers.get('location')
    const request = `/api/agents/requests/${page.split('/').at(-1)}`
    await fetch((await session.request('POST', request, { approve: true })).body.redirectTo)
  })
  const credentials = [
    { key: secret },
    { key: agent.tokens().access_token },
    { headers: session.headers },
  ]
  const statuses = () =>
    Promise.all(
      [first, second].flatMap((process) =>
        credentials.map(
          async (sent) => (await process.request('GET', '/api/connections', sent)).status,
        ),
      ),
    )

  const [grant] = (await session.request('GET', '/api/agents')).body.agents
  expect(await statuses()).toEqual(Array(6).fill(200))
  await session.request('DELETE', `/api/keys/${key.id}`)
  await session.request('DELETE', `/api/agents/${grant.id}`)
  await session.request('DELETE', '/api/session')
  await sleep(1000)
  expect(await statuses()).toEqual(Array(6).fill(401))
})
