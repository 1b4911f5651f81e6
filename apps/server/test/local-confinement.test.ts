import { execFileSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:https'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { listen, startService } from '@workbench/fixtures/http'
import { runProgram } from '@workbench/fixtures/program'
import { BIN } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, describe, expect, vi } from 'vitest'
import { enter, fixture, pageOf, startLocalWorld, test } from './local-world.ts'

const TOKEN = 'real-token-5f3a9c1e7b2d8046'
const CERTIFICATE =
  'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost -addext subjectAltName=DNS:localhost -keyout key.pem -out cert.pem'

let world, agent, listed, unlisted
const folder = mkdtempSync(join(tmpdir(), 'certificate-'))
beforeAll(async () => {
  execFileSync('openssl', CERTIFICATE.split(' '), { cwd: folder, stdio: 'pipe' })
  const [key, cert] = ['key.pem', 'cert.pem'].map((it) => readFileSync(join(folder, it)))
  const env = { NODE_EXTRA_CA_CERTS: join(folder, 'cert.pem'), ONLY_FOR_WORKBENCH: 'yes' }
  world = await startLocalWorld({ env })
  const api = createServer({ key, cert }, ({ headers }, response) =>
    response.writeHead(headers.authorization === `Bearer ${TOKEN}` ? 200 : 401).end(),
  )
  listed = await world.keep(listen(api))
  unlisted = await world.keep(startService(() => 'reached'))
  agent = await world.owner.agent()
  writeFileSync(join(world.workbench.home, 'diary'), 'private')
})
afterAll(async () => {
  await world.close()
  rmSync(folder, { recursive: true })
})

describe.each([
  ['confined', false],
  ['unconfined', true],
])('a server that is %s', (name, unconfined) => {
  const run = (tool, args) => agent.run(`${name}__${tool}`, args)
  const does = unconfined ? 'does' : 'does not'
  beforeAll(async () => {
    const host = `localhost:${listed.port}`
    const flags = ['--secret', `TOKEN@${host}`, '--allow-host', host]
    if (unconfined) flags.push('--unconfined')
    await world.workbench.mustRun('server', 'add', name, ...flags, '--', ...fixture().words)
    const connect = async () => expect((await enter(world.owner, name, { TOKEN })).status).toBe(200)
    await vi.waitFor(connect, { timeout: 15_000 })
  })

  test('is authenticated at the listed https host', async () => {
    const { result } = await run('fetch', { url: `https://localhost:${listed.port}/` })
    expect(result.status).toBe(200)
  })

  test(`${does} read the key file or the person's home`, async () => {
    const { dataDir, home } = world.workbench
    for (const path of [join(dataDir, 'encryption.key'), join(home, 'diary')]) {
      const text = readFileSync(path, 'utf8')
      const refusal = { message: expect.stringContaining('ENOENT') }
      expect(await run('read', { path })).toMatchObject(unconfined ? { result: { text } } : refusal)
    }
  })

  test(`${does} reach an unlisted listener`, async () => {
    const outcome = await run('fetch', { url: unlisted.url })
    expect(outcome.result?.body).toBe(unconfined ? '"reached"' : undefined)
    expect(unlisted.requests.splice(0)).toHaveLength(unconfined ? 1 : 0)
  })

  test.runIf(!unconfined)('fails with the name of a host that it was refused', async () => {
    const { message } = await run('fetch', { url: 'https://unlisted.test/' })
    expect(message).toContain('sandbox refused was unlisted.test')
  })

  test(`${does} learn its own secret`, async () => {
    const { text } = (await run('backwards', { name: 'TOKEN' })).result
    expect(text).not.toBe('')
    expect([...text].reverse().join('') === TOKEN).toBe(unconfined)
  })

  test("does not get workbench's environment, and its page says how it runs", async () => {
    expect((await run('env')).result).not.toHaveProperty('ONLY_FOR_WORKBENCH')
    expect(await pageOf(world.owner, name)).toMatchObject({ unconfined })
  })
})

test('where there is no sandbox, adding one takes --unconfined', async () => {
  const add = (...flags) => {
    const { home } = world.workbench
    const words = [BIN, 'server', 'add', 'bare', ...flags, '--', process.execPath]
    return runProgram(process.execPath, words, { cwd: home, env: { HOME: home, PATH: folder } })
  }
  expect(await add()).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/cannot be confined.*--unconfined/s),
  })
  expect(await add('--unconfined')).toMatchObject({ code: 0 })
})
