import { expect, test } from 'vitest'
import { addPrComment, createPrReview, listPrComments, requestPrReviewers } from '../tools/index.ts'
import {
  API,
  comment,
  created,
  github,
  line,
  pull,
  SHA,
  shop,
  user,
  WEB,
  withNext,
} from './github.ts'

const seven = { ...shop, number: 7 }
const on = (day) => `2026-03-0${day}T00:00:00Z`
const url = `${WEB}/pull/7#pullrequestreview-1`
const review = (id, state, fields) => ({
  id,
  state,
  user: user('bo'),
  body: '',
  html_url: url,
  ...fields,
})

test('merges the three kinds of feedback in order of time', async () => {
  const inline = { path: 'a.ts', line: 4, in_reply_to_id: 9, created_at: on(1) }
  const { requests, result } = await github.run(
    listPrComments,
    seven,
    [comment(1, { created_at: on(3) })],
    [comment(2, inline)],
    [
      review(3, 'APPROVED', { submitted_at: on(2) }),
      review(4, 'COMMENTED', { submitted_at: on(1) }),
      review(5, 'PENDING'),
    ],
  )
  expect(requests.map(({ path }) => path)).toEqual([
    `${API}/issues/7/comments`,
    `${API}/pulls/7/comments`,
    `${API}/pulls/7/reviews`,
  ])
  expect(result.comments).toMatchObject([
    { kind: 'inline', id: 2, path: 'a.ts', line: 4, replyTo: 9, outdated: undefined },
    { kind: 'review', id: 3, author: 'bo', verdict: 'APPROVED' },
    { kind: 'conversation', id: 1, body: 'Sieht gut aus 👍' },
  ])
})

test('marks a comment on a line that has since changed', async () => {
  const inline = comment(2, { path: 'a.ts', line: null, original_line: 3 })
  const { result } = await github.run(listPrComments, seven, [], [inline], [])
  expect(result.comments).toMatchObject([{ line: 3, outdated: true }])
})

test('pages on while any kind has more', async () => {
  const more = withNext([comment(2, { path: 'a.ts' })], 'per_page=100&page=2')
  const first = await github.run(listPrComments, seven, [comment(1)], more, [])
  const args = { ...seven, cursor: first.result.nextCursor }
  const { requests, result } = await github.run(listPrComments, args, [], [comment(3)], [])
  expect(requests.map(({ query }) => query)).toEqual(Array(3).fill({ per_page: '100', page: '2' }))
  expect(result).toEqual({ comments: [expect.objectContaining({ id: 3 })] })
})

test.each([
  [{}, [], 'issues/7/comments', {}],
  [{ replyTo: 9 }, [], 'pulls/7/comments/9/replies', {}],
  [
    { at: { path: 'a.ts', line: 4, startLine: 2, side: 'LEFT' } },
    [pull()],
    'pulls/7/comments',
    { commit_id: SHA, path: 'a.ts', line: 4, side: 'LEFT', start_line: 2, start_side: 'LEFT' },
  ],
])('comments with %j', async (place, lookups, path, sent) => {
  const args = { ...seven, body: '¿Por qué?', ...place }
  const { request, result } = await github.run(addPrComment, args, ...lookups, created(comment(1)))
  expect(line(request)).toBe(`POST ${API}/${path}`)
  expect(request.json).toEqual({ body: '¿Por qué?', ...sent })
  expect(result).toEqual({ id: 1, url: comment(1).html_url })
})

test('submits a review', async () => {
  const note = { path: 'a.ts', line: 4, body: 'Off by one' }
  const verdict = { event: 'REQUEST_CHANGES', body: 'Nearly' }
  const args = { ...seven, ...verdict, headSha: SHA, comments: [{ ...note, startLine: 4 }] }
  const { request, result } = await github.run(createPrReview, args, review(1, 'CHANGES_REQUESTED'))
  expect(line(request)).toBe(`POST ${API}/pulls/7/reviews`)
  expect(request.json).toEqual({
    ...verdict,
    commit_id: SHA,
    comments: [{ ...note, side: 'RIGHT' }],
  })
  expect(result).toEqual({ id: 1, verdict: 'CHANGES_REQUESTED', url })
})

test('an approval needs no body', async () => {
  const { request } = await github.run(
    createPrReview,
    { ...seven, event: 'APPROVE' },
    review(1, 'APPROVED'),
  )
  expect(request.json).toEqual({ event: 'APPROVE' })
})

test('asks for reviews', async () => {
  const args = { ...seven, reviewers: ['bo'], teams: ['payments'] }
  const { request, result } = await github.run(requestPrReviewers, args, created(pull()))
  expect(line(request)).toBe(`POST ${API}/pulls/7/requested_reviewers`)
  expect(request.json).toEqual({ reviewers: ['bo'], team_reviewers: ['payments'] })
  expect(result).toEqual({
    requestedReviewers: ['bo'],
    requestedTeams: ['payments'],
    url: `${WEB}/pull/7`,
  })
})

test.each([
  ['not both', addPrComment, { body: 'x', replyTo: 9, at: { path: 'a.ts', line: 1 } }],
  ['needs a body', createPrReview, { event: 'COMMENT' }],
  ['at least one reviewer', requestPrReviewers, {}],
])('refuses with "%s"', async (message, tool, args) => {
  const { error } = await github.fail(tool, { ...seven, ...args })
  expect(error).toMatchObject({ code: 'INVALID_ARGS', message: expect.stringContaining(message) })
})
