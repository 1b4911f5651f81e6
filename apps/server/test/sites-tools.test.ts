import { startService } from '@workbench/fixtures/http'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { agentOf, storedIn } from './apis-world.ts'
import { argsOf, COOKIES, harOf, SESSION, startBoard } from './board-site.ts'

let workbench, board, owner, member, agent
let count = 0
const must = (...request) => owner.mustRequest(...request)

beforeAll(async () => {
  ;[workbench, board] = await Promise.all([startWorkbench(), startBoard()])
  owner = await signIn(workbench)
  agent = await agentOf(workbench, owner)
  await must('POST', '/api/admin/users', { email: 'member@example.com' })
  member = await signIn(workbench, 'member@example.com')
})
afterAll(() => Promise.all([workbench?.close(), board?.close()]))

const add = (session, name, url, shared) =>
  session.request('POST', '/api/integrations', { kind: 'site', name, shared, settings: { url } })

/** A connected site, and the draft that its HAR file gives. */
async function drafted({ shared } = {}) {
  const name = `board${++count}`
  await add(owner, name, board.url, shared)
  await must('POST', `/api/integrations/${name}/session/import`, COOKIES)
  const at = `/api/sites/${name}`
  const { tools } = await must('POST', `${at}/recording/har`, harOf(board.url))
  return { name, at, draft: tools[0] }
}

test('a HAR file gives a draft that only its author can try, and agents get it once it is saved', async () => {
  const { name, at, draft } = await drafted()
  const args = argsOf(draft, { 17: 23, 'Buy some milk': 'A "new" card' })
  expect(await agent.run(draft.tool, args)).toMatchObject({ error: 'TOOL_NOT_FOUND' })

  const { outcome } = await must('POST', `${at}/drafts/0/try`, { args })
  expect(outcome).toEqual({ result: { id: board.cards.length } })
  expect(board.cards.at(-1)).toEqual({ url: '/boards/23/cards', text: 'A "new" card' })
  const { entries } = await must('GET', '/api/activity?kind=call&limit=1')
  expect(entries).toMatchObject([{ integration: name, tool: draft.tool, door: 'portal' }])

  await must('PATCH', `${at}/drafts/0`, { name: 'pin_card', description: 'Pin a card to a board.' })
  expect(await must('POST', `${at}/drafts/0/save`)).toEqual({ tool: `${name}__pin_card` })
  expect(await must('GET', `${at}/drafts`)).toMatchObject({ tools: [] })
  expect(await agent.run(`${name}__pin_card`, args)).toEqual({ result: { id: board.cards.length } })
  const found = await agent.call('search_tools', { query: 'pin a card' })
  expect(found.tools[0].name).toBe(`${name}__pin_card`)
  expect(JSON.stringify(await must('GET', at))).not.toContain(SESSION)
})

test('a saved tool is held to policy by the effect that its person gave it', async () => {
  const { at, draft } = await drafted()
  await must('POST', `${at}/drafts/0/save`)
  const careful = await agentOf(workbench, owner, { effects: { destructive: 'deny' } })
  const args = argsOf(draft, {})
  expect(await careful.run(draft.tool, args)).toHaveProperty('result')
  await must('PATCH', `${at}/tools/${draft.name}`, { effect: 'destructive' })
  expect(await careful.run(draft.tool, args)).toMatchObject({ error: 'NOT_ALLOWED' })
})

test('a name that is taken is refused, and the draft stays', async () => {
  const { at } = await drafted()
  await must('POST', `${at}/drafts/0/save`)
  await must('POST', `${at}/recording/har`, harOf(board.url))
  expect((await owner.request('POST', `${at}/drafts/0/save`)).body.error).toBe('NAME_TAKEN')
  expect((await must('GET', `${at}/drafts`)).tools).toHaveLength(1)
})

test('removing the last tool, or the site, leaves no document behind', async () => {
  const before = storedIn(workbench).parts.length
  const [one, other] = [await drafted(), await drafted()]
  for (const { at } of [one, other]) await must('POST', `${at}/drafts/0/save`)
  expect(storedIn(workbench).parts.length).toBeGreaterThan(before)
  await must('DELETE', `${one.at}/tools/${one.draft.name}`)
  await must('DELETE', `/api/integrations/${other.name}`)
  expect(storedIn(workbench).parts).toHaveLength(before)
  expect(await agent.run(`${one.name}__get`, {})).toHaveProperty('result')
})

test('a site that moves keeps its tools, and its session does not follow it', async () => {
  const { name, at, draft } = await drafted()
  await must('POST', `${at}/drafts/0/save`)
  const other = await startService(() => ({ id: 1 }))
  onTestFinished(other.close)
  await must('PATCH', `/api/integrations/${name}`, { settings: { url: other.url } })
  const args = argsOf(draft, {})
  expect(await agent.run(draft.tool, args)).toMatchObject({ error: 'NOT_CONNECTED' })
  expect(other.requests).toEqual([])
  await must('POST', `/api/integrations/${name}/session/import`, { text: 'sid=another-session' })
  await agent.run(draft.tool, args)
  expect(other.requests.at(-1).url).toBe('/boards/17/cards')
})

test("only a person who manages a site records on it, and its drafts are that person's", async () => {
  const { at } = await drafted({ shared: true })
  expect((await member.request('GET', at)).status).toBe(200)
  for (const [method, path] of [
    ['POST', 'recording'],
    ['POST', 'recording/har'],
    ['GET', 'drafts'],
    ['POST', 'drafts/0/save'],
    ['DELETE', 'tools/any'],
  ]) {
    expect((await member.request(method, `${at}/${path}`)).body.error).toBe('NOT_ALLOWED')
    const byKey = await workbench.request(method, `${at}/${path}`, { key: agent.secret })
    expect(byKey.status).toBe(403)
  }
})

test('a member cannot add a private address, and nobody can add workbench itself', async () => {
  expect((await add(member, 'private', board.url)).body.error).toBe('HOST_NOT_ALLOWED')
  expect((await add(owner, 'itself', workbench.url)).body.message).toContain('workbench itself')
})

test('a domain that an admin blocks for browsers is closed to these tools too', async () => {
  const { name, at, draft } = await drafted()
  await must('POST', `${at}/drafts/0/save`)
  const both = () =>
    Promise.all([agent.run(`${name}__get`, {}), agent.run(draft.tool, argsOf(draft, {}))])
  await must('POST', '/api/admin/blocked-domains', { domains: ['127.0.0.1'] })
  expect(await both()).toMatchObject(
    Array(2).fill({ error: 'HOST_NOT_ALLOWED', reason: 'blocked-by-admin' }),
  )
  await must('DELETE', '/api/admin/blocked-domains/127.0.0.1')
  expect(await both()).toEqual(Array(2).fill({ result: expect.anything() }))
})

test('a token in the address that was pasted is not kept', async () => {
  await add(owner, 'pasted', `${board.url}/lab?id=start&token=${SESSION}`)
  expect((await must('GET', '/api/sites/pasted')).url).toBe(`${board.url}/lab?id=start`)
})

test('a file that is no HAR is refused with the cause, and the drafts stay', async () => {
  const { at } = await drafted()
  const { status, body } = await owner.request('POST', `${at}/recording/har`, { cookies: [] })
  expect([status, body.message]).toEqual([400, expect.stringContaining('HAR')])
  expect((await must('GET', `${at}/drafts`)).tools).toHaveLength(1)
})
