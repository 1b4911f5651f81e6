import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasChromium } from '@workbench/fixtures/chromium'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { eventually, processes, startWorld } from './browser-world.ts'

const NOTHING = { cookie: '', local: null, indexed: null }
const remembered = (note) => ({ cookie: `note=${note}`, local: note, indexed: note })

/** Tries again if the browser, with its idle time of a second, closed between the two calls. */
function onStoragePage(person, script) {
  const run = () => person.visit('/storage').then(() => person.evaluate(script))
  return run().catch((error) =>
    /is not defined/.test(error.message) ? run() : Promise.reject(error),
  )
}
const recall = (person) => onStoragePage(person, 'recall')

// Each test starts from where the last one left off, since a browser takes a while to start.
describe.runIf(hasChromium())("a browser's lifetime", { shuffle: false }, () => {
  let world, me
  beforeAll(async () => {
    world = await startWorld({ BROWSER_SESSION_TTL_SECONDS: '1' })
    me = world.owner
  })
  afterAll(() => world.close())

  test('the profile outlasts an idle close, sealed', async () => {
    expect(await recall(me)).toEqual(NOTHING)
    await onStoragePage(me, 'remember("first-note")')
    await eventually(world.chromiums).toEqual([])
    expect(await me.status()).toMatchObject({ running: false, sites: ['127.0.0.1'] })
    expect(await recall(me)).toEqual(remembered('first-note'))

    const { dataDir } = world.workbench
    const files = readdirSync(dataDir).filter((name) => name.startsWith('workbench.db'))
    const stored = files.map((name) => readFileSync(join(dataDir, name), 'latin1')).join('')
    expect(stored).toContain('browser-storage')
    expect(stored).not.toContain('first-note')
  })

  test('the profile outlasts a restart', async () => {
    await onStoragePage(me, 'remember("second")')
    expect(await world.workbench.stop()).toBe(0)
    await world.start({ BROWSER_SESSION_TTL_SECONDS: '300' })
    expect(await recall(me)).toEqual(remembered('second'))
  })

  test('the call after a crash works', async () => {
    const [{ pid }] = world.chromiums()
    process.kill(pid, 'SIGKILL')
    await eventually(world.chromiums).toEqual([])
    expect(await recall(me)).toEqual(remembered('second'))
  })

  test('another user has a browser and a profile of their own', async () => {
    const other = await world.addPerson('other')
    expect(await recall(other)).toEqual(NOTHING)
    expect((await other.status()).tabs).toHaveLength(1)
    expect(world.chromiums()).toHaveLength(2)
    await other.session.request('POST', '/api/browser/reset')
    expect(await recall(me)).toEqual(remembered('second'))
  })

  test('Reset drops the profile, and only a person can ask for it', async () => {
    const byKey = await world.workbench.request('POST', '/api/browser/reset', { key: me.key })
    expect(byKey.status).toBe(403)
    const { body } = await me.session.request('POST', '/api/browser/reset')
    expect(body).toMatchObject({ running: false, sites: [] })
    expect(await recall(me)).toEqual(NOTHING)
  })

  test('kill -9 leaves no Chromium, and keeps the saved cookies', async () => {
    await me.evaluate('remember("third")')
    await eventually(async () => (await me.status()).sites).toEqual(['127.0.0.1'])
    const [{ group }] = world.chromiums()
    const family = () => processes().filter((found) => found.group === group)
    expect(family().length).toBeGreaterThan(1)
    await world.workbench.stop('SIGKILL')
    await eventually(family).toEqual([])

    await world.start({ CHROMIUM_PATH: join(world.workbench.home, 'no-chromium') })
    expect(await me.status()).toMatchObject({ sites: ['127.0.0.1'] })
  })

  test('with no Chromium the rest works, and the tools say how to get it', async () => {
    const advice = {
      error: 'BROWSER_UNAVAILABLE',
      message: expect.stringMatching(/install.*CHROMIUM_PATH/),
    }
    expect(await me.call('navigate', { url: world.site.url })).toMatchObject(advice)
    const ticket = await me.session.request('POST', '/api/browser/views/agent/ticket')
    expect(ticket).toMatchObject({ status: 503, body: advice })
    expect(await me.status()).toMatchObject({ available: false })
    expect((await me.session.request('GET', '/api/integrations')).status).toBe(200)
  })
})
