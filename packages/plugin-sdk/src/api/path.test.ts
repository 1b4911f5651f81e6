import { expect, test } from 'vitest'
import { path, segments } from './path.ts'

const resolved = (target) => new URL(`https://desk.example${target}`).pathname
const invalidArgs = expect.objectContaining({ code: 'INVALID_ARGS' })

test.each(['a?b=1', 'a#b', 'group/project', '%2e%2e', 'a\\b', 'a\r\nb', 'résumé 1', 'v1..v2'])(
  '%j stays one segment',
  (id) => {
    const [, tickets, segment, ...rest] = resolved(path`/tickets/${id}/notes`).split('/')
    expect([tickets, decodeURIComponent(segment), ...rest]).toEqual(['tickets', id, 'notes'])
  },
)

test.each(['..', '.', '../admin', 'a/../../admin', '..\\admin', ''])(
  '%j changes a plain template, and is refused by the tag',
  (id) => {
    expect(resolved(`/tickets/${id}/notes`)).not.toMatch(/^\/tickets\/[^/]+\/notes$/)
    expect(() => path`/tickets/${id}/notes`).toThrow(invalidArgs)
  },
)

test.each([undefined, null, ' ', '\ud800'])('%j is refused', (id) => {
  expect(() => path`/tickets/${id}`).toThrow(invalidArgs)
})

test('paths nest without being encoded twice', () => {
  const repo = path`/repos/${'a b'}`
  expect(String(path`${repo}/issues/${0}:close`)).toBe('/repos/a%20b/issues/0:close')
})

test.each(['docs/a #1.md', '/docs/a #1.md', './docs/a #1.md', 'docs//a #1.md/'])(
  'segments keeps the slashes of %j',
  (file) => expect(String(path`/files/${segments(file)}`)).toBe('/files/docs/a%20%231.md'),
)

test.each(['docs/../../admin', '..', '', '/', '.'])('segments refuses %j', (file) => {
  expect(() => segments(file)).toThrow(invalidArgs)
})
