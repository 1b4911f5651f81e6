import { validateManifest } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import manifest from '../manifest.ts'
import * as tools from '../tools/index.ts'
import { asana, line, named, oneWorkspace, page } from './asana.ts'

const workspace = '10'
const refusal = (status, message, headers) =>
  Response.json({ errors: [{ message }] }, { status, headers })

test('the manifest is valid', () => {
  expect(validateManifest(manifest)).toMatchObject({ problems: [] })
})

test.each([
  [403, 'Forbidden', /^Asana answered 403: Forbidden$/],
  [402, 'Premium only', /Premium only.*paid Asana plan/],
])('a %i is thrown with its reason', async (status, message, expected) => {
  const { error } = await asana.fail(tools.searchTasks, { workspace }, refusal(status, message))
  expect(error).toMatchObject({ code: 'UPSTREAM_ERROR', message: expect.stringMatching(expected) })
})

test('a rate limit says how long to wait', async () => {
  const reply = refusal(429, 'Too many requests', { 'retry-after': '30' })
  const { error } = await asana.fail(tools.listWorkspaces, {}, reply)
  expect(error).toMatchObject({ code: 'RATE_LIMITED', details: { retryAfterSec: 30 } })
})

test.each([
  [tools.listWorkspaces, {}, '/workspaces', 'workspaces'],
  [tools.listTeams, { workspace }, '/workspaces/10/teams', 'teams'],
  [
    tools.listSections,
    { project: 'https://app.asana.com/0/20/board' },
    '/projects/20/sections',
    'sections',
  ],
  [tools.listProjects, { team: '11' }, '/teams/11/projects', 'projects'],
  [tools.searchUsers, { workspace }, '/users', 'users'],
])('$0.name pages by offset', async (tool, args, path, field) => {
  const reply = page([named('1', 'Diseño')], 'three')
  const { request, result } = await asana.run(tool, { ...args, limit: 1, cursor: 'two' }, reply)
  expect(line(request)).toBe(`GET ${path}`)
  expect(request.query).toMatchObject({ limit: '1', offset: 'two' })
  expect(result).toEqual({ [field]: [{ id: '1', name: 'Diseño' }], nextCursor: 'three' })
})

test('never guesses between workspaces', async () => {
  const both = page([named('10', 'Acme'), named('12', 'Personal')])
  const { error } = await asana.fail(tools.createTask, { name: 'Plan' }, both)
  expect(error.message).toContain('10 (Acme), 12 (Personal)')
  expect((await asana.fail(tools.listTeams, {}, page([]))).error.message).toMatch(/no workspace/)
})

test('finds a project by name in the only workspace', async () => {
  const url = 'https://app.asana.com/0/20'
  const launch = { ...named('20', 'Café launch'), team: named('11', 'Food'), permalink_url: url }
  const reply = page([named('21', 'Hiring'), launch])
  const { request, result } = await asana.run(
    tools.listProjects,
    { query: 'cafe' },
    oneWorkspace,
    reply,
  )
  expect([line(request), request.query.archived]).toEqual(['GET /workspaces/10/projects', 'false'])
  expect(result).toEqual({ projects: [{ id: '20', name: 'Café launch', team: 'Food', url }] })
})

test('a search for people stops after ten pages, and goes on from its cursor', async () => {
  const args = { workspace, query: 'araujo ZOE' }
  const pages = Array.from({ length: 10 }, (_, index) => page([named('51', 'Bo')], `after${index}`))
  const first = await asana.run(tools.searchUsers, args, ...pages)
  expect(first.result.users).toEqual([])

  const zoe = { name: 'Zoë Araújo', email: 'z@acme.example' }
  const next = { ...args, cursor: first.result.nextCursor }
  const { request, result } = await asana.run(
    tools.searchUsers,
    next,
    page([{ gid: '50', ...zoe }]),
  )
  expect(request.query).toMatchObject({ workspace, offset: 'after9' })
  expect(result).toEqual({ users: [{ id: '50', ...zoe }] })
})
