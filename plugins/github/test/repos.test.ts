import { expect, test } from 'vitest'
import * as tools from '../tools/index.ts'
import {
  API,
  changedFile,
  created,
  github,
  line,
  SHA,
  shop,
  typed,
  user,
  WEB,
  WHEN,
} from './github.ts'

const repository = {
  id: 1,
  full_name: 'acme/shop',
  description: 'Storefront',
  private: true,
  archived: false,
  default_branch: 'main',
  language: 'Go',
  pushed_at: WHEN,
  html_url: WEB,
}
const outline = {
  fullName: 'acme/shop',
  description: 'Storefront',
  private: true,
  archived: false,
  defaultBranch: 'main',
  language: 'Go',
  pushedAt: WHEN,
  url: WEB,
}
const commit = {
  sha: SHA,
  html_url: `${WEB}/commit/${SHA}`,
  author: null,
  commit: { message: 'Fix cart\n\nIt leaked.', author: { name: 'Zoë', date: WHEN } },
}
const commitOutline = { sha: SHA, author: 'Zoë', date: WHEN, url: commit.html_url }

test('says who is connected', async () => {
  const profile = { ...user('ana'), name: 'Ana', email: null, html_url: 'https://github.com/ana' }
  const { request, result } = await github.run(tools.getMe, {}, profile)
  expect(line(request)).toBe('GET /user')
  expect(result).toEqual({ login: 'ana', name: 'Ana', email: null, url: profile.html_url })
})

test.each([
  [undefined, [], '/user/repos', {}],
  ['acme', [{ ...user('acme'), type: 'Organization' }], '/orgs/acme/repos', {}],
  ['ANA', [user('ana'), user('ana')], '/user/repos', { affiliation: 'owner' }],
  ['bo', [user('bo'), user('ana')], '/users/bo/repos', {}],
])('lists the repositories of %s', async (owner, lookups, path, query) => {
  const { request, result } = await github.run(tools.listRepos, { owner }, ...lookups, [repository])
  expect(request.path).toBe(path)
  expect(request.query).toEqual({ sort: 'pushed', per_page: '25', ...query })
  expect(result).toEqual({ repos: [outline] })
})

test('reads a repository, without its clone token', async () => {
  const { request, result } = await github.run(tools.getRepo, shop, {
    ...repository,
    temp_clone_token: 'secret',
    topics: ['retail'],
    stargazers_count: 5,
    forks_count: 2,
    open_issues_count: 3,
    license: { key: 'mit', spdx_id: 'MIT' },
    parent: { full_name: 'upstream/shop' },
    permissions: { push: true },
  })
  expect(line(request)).toBe(`GET ${API}`)
  expect(result).toEqual({
    ...outline,
    topics: ['retail'],
    stars: 5,
    forks: 2,
    openIssuesAndPrs: 3,
    license: 'MIT',
    forkOf: 'upstream/shop',
    canPush: true,
  })
})

test('lists branches', async () => {
  const reply = [{ name: 'main', protected: true, commit: { sha: SHA } }]
  const { request, result } = await github.run(tools.listBranches, shop, reply)
  expect(line(request)).toBe(`GET ${API}/branches`)
  expect(result).toEqual({ branches: [{ name: 'main', sha: SHA, protected: true }] })
})

test.each([
  [undefined, [repository], 'main'],
  ['release/status', [], 'release%2Fstatus'],
])('branches from %s', async (from, lookups, sent) => {
  const ref = 'refs/heads/fix/größe'
  const { requests, request, result } = await github.run(
    tools.createBranch,
    { ...shop, branch: 'fix/größe', from },
    ...lookups,
    typed(SHA, 'application/vnd.github.sha'),
    created({ ref, object: { type: 'commit', sha: SHA } }),
  )
  expect(requests.slice(-2).map(line)).toEqual([
    `GET ${API}/commits/${sent}`,
    `POST ${API}/git/refs`,
  ])
  expect(request.json).toEqual({ ref, sha: SHA })
  expect(result).toEqual({ branch: 'fix/größe', from: from ?? 'main', sha: SHA })
})

test('lists commits, with dates as GitHub wants them', async () => {
  const filters = { path: 'src', author: 'ana' }
  const args = {
    ...shop,
    ...filters,
    ref: 'dev',
    since: '2026-03-01',
    until: '2026-03-02T10:30:00+01:00',
  }
  const { request, result } = await github.run(tools.listCommits, args, [commit])
  expect(line(request)).toBe(`GET ${API}/commits`)
  expect(request.query).toEqual({
    ...filters,
    sha: 'dev',
    since: '2026-03-01T00:00:00Z',
    until: WHEN,
    per_page: '25',
  })
  expect(result).toEqual({ commits: [{ ...commitOutline, subject: 'Fix cart' }] })
})

test('reads a commit', async () => {
  const args = { ...shop, ref: SHA, includePatch: true }
  const reply = { ...commit, files: [changedFile] }
  const { request, result } = await github.run(tools.getCommit, args, reply)
  expect(line(request)).toBe(`GET ${API}/commits/${SHA}`)
  expect(result).toEqual({
    ...commitOutline,
    message: 'Fix cart\n\nIt leaked.',
    files: [expect.objectContaining({ path: 'src/cart.ts', patch: changedFile.patch })],
  })
})

test.each([
  [false, `${'x'.repeat(500)}…`],
  [true, 'x'.repeat(600)],
])('lists releases with fullNotes %s', async (fullNotes, notes) => {
  const shared = { name: 'Two', draft: false, prerelease: false }
  const url = `${WEB}/releases/tag/v2`
  const reply = [
    { ...shared, tag_name: 'v2', body: 'x'.repeat(600), published_at: WHEN, html_url: url },
  ]
  const { request, result } = await github.run(tools.listReleases, { ...shop, fullNotes }, reply)
  expect(line(request)).toBe(`GET ${API}/releases`)
  expect(result).toEqual({ releases: [{ ...shared, tag: 'v2', publishedAt: WHEN, notes, url }] })
})
