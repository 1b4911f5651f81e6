import { CLIENTS } from '@workbench/fixtures/agent'
import { AGENT_NAME, signInAgent } from '@workbench/fixtures/oauth-agent'
import { signIn } from '@workbench/fixtures/session'
import { OWNER, startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { consent, postForm, statusWith } from './agent-steps.ts'
import { DESK_KEY, deskPlugin, startDesk } from './desk.ts'

let desk
let workbench
let session

beforeAll(async () => {
  desk = await startDesk()
  workbench = await startWorkbench({ plugins: deskPlugin(desk.url) })
  session = await signIn(workbench)
  await session.request('POST', '/api/auth/apikey/desk', { values: { key: DESK_KEY } })
})
afterAll(() => Promise.all([workbench?.close(), desk?.close()]))

describe.each(CLIENTS)('the %s client, given only a URL', (kind) => {
  async function agentAt(url, decision) {
    const agent = await signInAgent(url, kind, async (authorization) => {
      await fetch(await consent(session, authorization, decision))
    })
    onTestFinished(() => agent.close())
    return agent
  }

  test('signs in, and stays in across a crash and a refresh', async () => {
    const agent = await agentAt(`${workbench.url}/mcp`)
    expect(await agent.call('whoami')).toMatchObject({ email: OWNER })
    const before = agent.tokens()

    await workbench.stop('SIGKILL')
    await workbench.start()
    expect(await agent.call('whoami')).toMatchObject({ email: OWNER })
    expect(agent.tokens()).toEqual(before)

    const token = before.access_token
    await postForm(workbench, '/oauth/revoke', { client_id: agent.clientId, token })
    await expect.poll(() => statusWith(workbench, token)).toBe(401)
    expect(await agent.call('whoami')).toMatchObject({ email: OWNER })
    expect(agent.tokens().refresh_token).not.toBe(before.refresh_token)
    expect(workbench.output()).not.toMatch(/wb[ar]_/)
  })

  test('signs in by 127.0.0.1, with a query', async () => {
    const agent = await agentAt(`http://127.0.0.1:${workbench.port}/mcp?expose=desk`)
    expect(await agent.call('whoami')).toMatchObject({ email: OWNER })
  })

  test('signs in at an address with a slash at its end', async () => {
    const agent = await agentAt(`${workbench.url}/mcp/?expose=desk`)
    expect(await agent.call('whoami')).toMatchObject({ email: OWNER })
  })

  test('is held to the policy that the person chose', async () => {
    const policy = { integrations: ['other'] }
    const free = await agentAt(`${workbench.url}/mcp`)
    const narrowed = await agentAt(`${workbench.url}/mcp`, { approve: true, policy })
    expect(await free.run('desk_get_ticket', { number: 7 })).toMatchObject({
      result: { number: 7 },
    })
    expect(await narrowed.run('desk_get_ticket', { number: 7 })).toMatchObject({
      error: 'NOT_ALLOWED',
    })
    const { agents } = (await session.request('GET', '/api/agents')).body
    expect(agents.at(-1)).toMatchObject({
      name: AGENT_NAME,
      policy,
      lastUsedAt: expect.any(Number),
    })
  })

  test('hears of a refusal', async () => {
    const refused = agentAt(`${workbench.url}/mcp`, { approve: false })
    await expect(refused).rejects.toThrow('access_denied')
  })
})
