import { expect, test } from 'vitest'
import * as tools from '../tools/index.ts'
import {
  API,
  comment,
  created,
  github,
  issue,
  issueOutline,
  line,
  shop,
  WEB,
  WHEN,
} from './github.ts'

const twelve = { ...shop, number: 12 }
const asPull = { pull_request: { html_url: `${WEB}/pull/12` } }

test('lists issues without pull requests', async () => {
  const filters = { state: 'all', assignee: 'bo', creator: 'ana', since: WHEN, sort: 'updated' }
  const args = { ...shop, ...filters, labels: ['bug', 'R&D'] }
  const { request, result } = await github.run(tools.listIssues, args, [issue(asPull), issue()])
  expect(line(request)).toBe(`GET ${API}/issues`)
  expect(request.query).toEqual({ ...filters, labels: 'bug,R&D', per_page: '25' })
  expect(result).toEqual({ issues: [issueOutline] })
})

test('one label cannot become two', async () => {
  const { error } = await github.fail(tools.listIssues, { ...shop, labels: ['a,b'] })
  expect(error.message).toContain('comma')
})

test('reads an issue whose author is gone', async () => {
  const reply = issue({ user: null, milestone: { id: 5, number: 2, title: 'v2' } })
  const { request, result } = await github.run(tools.getIssue, twelve, reply)
  expect(line(request)).toBe(`GET ${API}/issues/12`)
  expect(result).toEqual({
    ...issueOutline,
    author: undefined,
    body: 'Steps: …',
    milestone: { number: 2, title: 'v2' },
    createdAt: WHEN,
  })
})

test('creates an issue', async () => {
  const fields = { title: 'Café 🛒', body: '"Ü"', labels: ['bug'], assignees: ['bo'], milestone: 2 }
  const { request, result } = await github.run(
    tools.createIssue,
    { ...shop, ...fields },
    created(issue()),
  )
  expect(line(request)).toBe(`POST ${API}/issues`)
  expect(request.json).toEqual(fields)
  expect(result).toEqual(issueOutline)
})

test('sends only the changes to an issue, and needs one', async () => {
  const changes = { state: 'closed', labels: [], milestone: null }
  const args = { ...twelve, ...changes, stateReason: 'not_planned' }
  const { request, result } = await github.run(tools.updateIssue, args, issue({ state: 'closed' }))
  expect(line(request)).toBe(`PATCH ${API}/issues/12`)
  expect(request.json).toEqual({ ...changes, state_reason: 'not_planned' })
  expect(result).toEqual({ ...issueOutline, state: 'closed' })

  expect((await github.fail(tools.updateIssue, twelve)).error.code).toBe('INVALID_ARGS')
})

test('lists comments', async () => {
  const { request, result } = await github.run(
    tools.listIssueComments,
    { ...twelve, since: WHEN },
    [comment(1)],
  )
  expect(line(request)).toBe(`GET ${API}/issues/12/comments`)
  expect(request.query).toEqual({ since: WHEN, per_page: '25' })
  expect(result.comments).toEqual([
    { id: 1, author: 'bo', body: 'Sieht gut aus 👍', createdAt: WHEN, url: comment(1).html_url },
  ])
})

test('adds a comment', async () => {
  const { request, result } = await github.run(
    tools.addIssueComment,
    { ...twelve, body: 'Merci ✨' },
    created(comment(1)),
  )
  expect(line(request)).toBe(`POST ${API}/issues/12/comments`)
  expect(request.json).toEqual({ body: 'Merci ✨' })
  expect(result).toEqual({ id: 1, url: comment(1).html_url })
})

test('searches issues and pull requests', async () => {
  const query = 'is:pr "C++ & café" #12'
  const items = [issue({ ...asPull, repository_url: `https://api.github.com${API}` })]
  const reply = { total_count: 40, incomplete_results: true, items }
  const { request, result } = await github.run(
    tools.searchIssues,
    { query, sort: 'updated' },
    reply,
  )
  expect(line(request)).toBe('GET /search/issues')
  expect(request.query).toEqual({ q: query, sort: 'updated', per_page: '25' })
  expect(result).toEqual({
    total: 40,
    incomplete: true,
    issues: [{ ...issueOutline, repo: 'acme/shop', isPullRequest: true }],
  })
})

test('searches code', async () => {
  const url = `${WEB}/blob/main/cart.go`
  const hit = {
    path: 'cart.go',
    html_url: url,
    repository: { id: 1, full_name: 'acme/shop' },
    text_matches: [{ property: 'content', fragment: 'func Total()' }],
  }
  const reply = { total_count: 1, incomplete_results: false, items: [hit] }
  const { request, result } = await github.run(tools.searchCode, { query: 'Total org:acme' }, reply)
  expect(line(request)).toBe('GET /search/code')
  expect(request.query.q).toBe('Total org:acme')
  expect(request.headers.accept).toBe('application/vnd.github.text-match+json')
  expect(result).toEqual({
    total: 1,
    files: [{ repo: 'acme/shop', path: 'cart.go', fragments: ['func Total()'], url }],
  })
})
