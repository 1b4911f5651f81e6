import { randomBytes } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { connectAgent } from '@workbench/fixtures/agent'
import { freePort } from '@workbench/fixtures/http'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { connectionsOf, consent, land, startNotes } from './oauth-notes.ts'

const databases = ['SQLite', ...(hasPostgres() ? ['PostgreSQL'] : [])]

describe.each(databases)('two servers on %s', (database) => {
  const running = []
  let oidc
  let owner
  let agents

  beforeAll(async () => {
    const notes = await startNotes()
    const { env, plugins } = notes.options
    oidc = notes.oidc
    running.push(oidc)
    if (database === 'PostgreSQL') {
      const postgres = await startPostgres()
      running.push(postgres)
      env.DATABASE_URL = await postgres.createDatabase()
      env.ENCRYPTION_KEY = randomBytes(32).toString('hex')
    }
    const first = await startWorkbench({ env, plugins })
    const PORT = String(await freePort())
    const second = await startWorkbench({ home: first.home, env: { ...env, PORT } })
    running.push(first, second)
    owner = await signIn(first)
    const key = await first.createKey()
    agents = await Promise.all([first, second].map(({ url }) => connectAgent(`${url}/mcp`, key)))
    running.push(...agents)
  }, 60_000)

  afterAll(async () => {
    for (const part of running.reverse()) await part.close()
  })

  async function connectUntilExpired() {
    Object.assign(oidc.controls, { accessTokenSeconds: 1, tokenFailure: undefined })
    await land(await consent(owner), owner)
    oidc.controls.accessTokenSeconds = 3600
    await sleep(1000)
    return oidc.counts.tokenRequests
  }

  async function callAtOnce(count) {
    // A slow provider gives every caller the chance to start a refresh of its own.
    oidc.controls.beforeToken = () => sleep(500)
    const calls = Array.from({ length: count }, (_, index) => agents[index % 2].run('notes_me'))
    const outcomes = await Promise.all(calls)
    oidc.controls.beforeToken = undefined
    return outcomes.map(({ result, error }) => error ?? result.status)
  }

  test('100 calls on an expiring, rotating token cause one refresh and no failure', async () => {
    const before = await connectUntilExpired()
    expect(await callAtOnce(100)).toEqual(Array(100).fill(200))
    expect(oidc.counts.tokenRequests - before).toBe(1)

    // Only the rotated refresh token can mend this.
    await oidc.endAccessTokens()
    expect(await callAtOnce(100)).toEqual(Array(100).fill(200))
    expect(oidc.counts.tokenRequests - before).toBe(2)
  })

  test('a token endpoint that is down loses no connection', async () => {
    await connectUntilExpired()
    oidc.controls.tokenFailure = 503
    expect(await callAtOnce(10)).toEqual(Array(10).fill('UPSTREAM_ERROR'))
    expect(await connectionsOf(owner)).toMatchObject([{ status: 'connected' }])
    oidc.controls.tokenFailure = undefined
    expect(await callAtOnce(10)).toEqual(Array(10).fill(200))
  })
})
