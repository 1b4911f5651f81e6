import { randomBytes } from 'node:crypto'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { postForm, register, signInByHand, statusWith } from './agent-steps.ts'

describe.skipIf(!hasPostgres())('two replicas on PostgreSQL', () => {
  let postgres
  let replicas = []
  let session
  let client_id

  beforeAll(async () => {
    postgres = await startPostgres()
    const env = {
      DATABASE_URL: await postgres.createDatabase(),
      ENCRYPTION_KEY: randomBytes(32).toString('hex'),
    }
    const first = await startWorkbench({ env })
    replicas = [first, await startWorkbench({ env: { ...env, SERVER_PUBLIC_URL: first.url } })]
    session = await signIn(first)
    client_id = (await register(replicas[1])).body.client_id
  })
  afterAll(async () => {
    await Promise.all(replicas.map((replica) => replica.close()))
    await postgres?.close()
  })

  const refresh = (replica, { refresh_token }) =>
    postForm(replica, '/oauth/token', { grant_type: 'refresh_token', client_id, refresh_token })

  test('everyone who races to refresh one token goes on working, until the grant ends', async () => {
    const shared = (await signInByHand(replicas[0], session, { client_id })).body
    const racers = Array.from({ length: 10 }, (_, index) => replicas[index % 2])
    const raced = await Promise.all(racers.map((replica) => refresh(replica, shared)))
    expect(new Set(raced.map(({ body }) => body.refresh_token)).size).toBe(10)

    const next = await Promise.all(raced.map(({ body }) => refresh(replicas[1], body)))
    const statuses = () =>
      Promise.all(next.map(({ body }, index) => statusWith(racers[index], body.access_token)))
    expect(await statuses()).toEqual(Array(10).fill(200))

    const [{ id }] = (await session.request('GET', '/api/agents')).body.agents
    await session.request('DELETE', `/api/agents/${id}`)
    await expect.poll(statuses).toEqual(Array(10).fill(401))
    expect((await refresh(replicas[1], next[0].body)).body.error).toBe('invalid_grant')
  })
})
