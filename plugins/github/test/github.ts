import { testPlugin } from '@workbench/fixtures/plugin'
import manifest from '../manifest.ts'

export const github = testPlugin(manifest)

export const shop = { owner: 'acme', repo: 'shop' }
export const API = '/repos/acme/shop'
export const WEB = 'https://github.com/acme/shop'
export const SHA = '6dcb09b5b57875f334f61aebed695e2e4193db5e'
export const WHEN = '2026-03-02T09:30:00Z'

export const line = ({ method, path }) => `${method} ${path}`
export const created = (body) => Response.json(body, { status: 201 })
export const typed = (body, type) => new Response(body, { headers: { 'content-type': type } })
export const withNext = (body, query) =>
  Response.json(body, {
    headers: { link: `<https://api.github.com/repositories/1/list?${query}>; rel="next"` },
  })

export const user = (login) => ({ login, id: 1, type: 'User', site_admin: false })

export const issue = (fields = {}) => ({
  id: 9001,
  number: 12,
  title: 'Café checkout fails 🛒',
  body: 'Steps: …',
  state: 'open',
  user: user('ana'),
  labels: [{ id: 1, name: 'bug', color: 'd73a4a' }],
  assignees: [user('bo')],
  milestone: null,
  comments: 2,
  created_at: WHEN,
  updated_at: WHEN,
  html_url: `${WEB}/issues/12`,
  ...fields,
})

export const issueOutline = {
  number: 12,
  title: 'Café checkout fails 🛒',
  state: 'open',
  author: 'ana',
  labels: ['bug'],
  assignees: ['bo'],
  comments: 2,
  updatedAt: WHEN,
  url: `${WEB}/issues/12`,
}

export const pull = (fields = {}) => ({
  id: 7001,
  number: 7,
  title: 'Fix checkout',
  body: 'Closes #12',
  state: 'open',
  draft: false,
  user: user('ana'),
  head: { label: 'acme:fix/checkout', ref: 'fix/checkout', sha: SHA },
  base: { label: 'acme:main', ref: 'main' },
  labels: [{ id: 1, name: 'bug' }],
  assignees: [],
  requested_reviewers: [user('bo')],
  requested_teams: [{ id: 3, slug: 'payments' }],
  merged_at: null,
  updated_at: WHEN,
  html_url: `${WEB}/pull/7`,
  ...fields,
})

export const comment = (id, fields = {}) => ({
  id,
  user: user('bo'),
  body: 'Sieht gut aus 👍',
  created_at: WHEN,
  html_url: `${WEB}/issues/12#issuecomment-${id}`,
  ...fields,
})

export const changedFile = {
  sha: SHA,
  filename: 'src/cart.ts',
  previous_filename: 'src/basket.ts',
  status: 'renamed',
  additions: 1,
  deletions: 1,
  patch: '@@ -1 +1 @@\n-a\n+b',
}
