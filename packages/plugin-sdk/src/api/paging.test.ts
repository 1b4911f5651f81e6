import { expect, test } from 'vitest'
import { z } from 'zod'
import { nextLink, numericCursor, pageArgs, slicePage, urlPaging } from './paging.ts'

const invalidArgs = expect.objectContaining({ code: 'INVALID_ARGS' })

test('pageArgs has a default and a ceiling', () => {
  const schema = z.object(pageArgs({ maxLimit: 50 }))
  expect(schema.parse({})).toEqual({ limit: 25 })
  expect([50, 51, 0].map((limit) => schema.safeParse({ limit }).success)).toEqual([
    true,
    false,
    false,
  ])
})

test('nextLink picks rel="next", commas in its URL included', () => {
  const prev = '<https://x.example/?page=1>; rel="prev"'
  const link = `${prev}, <https://x.example/?labels=a,b&page=3>; rel="next"`
  expect(nextLink(new Headers({ link }))).toBe('https://x.example/?labels=a,b&page=3')
  expect(nextLink(new Headers({ link: prev }))).toBeUndefined()
  expect(nextLink(new Headers())).toBeUndefined()
})

test('a cursor made from a URL carries only its paging parameters', () => {
  const paging = urlPaging('page', 'after')
  const cursor = paging.nextCursor('https://x.example/issues?state=all&page=2&after=Y3%2B%3D')
  expect(paging.query(cursor)).toEqual({ page: '2', after: 'Y3+=' })
  expect(paging.query(paging.nextCursor('/wiki/pages?after=b'))).toEqual({ after: 'b' })
  expect(paging.query(undefined)).toEqual({})
  expect(paging.nextCursor(undefined)).toBeUndefined()
  expect(() => paging.nextCursor('/pages?token=1')).toThrow('none of: page, after')
})

test.each(['https://other.example/?page=2', 'page=2&sudo=root', '../admin'])(
  'the cursor %j is refused',
  async (cursor) => {
    expect(() => urlPaging('page').query(cursor)).toThrow(invalidArgs)
    expect(() => numericCursor(cursor)).toThrow(invalidArgs)
    await expect(slicePage({ limit: 1, cursor }, async () => ({ items: [] }))).rejects.toEqual(
      invalidArgs,
    )
  },
)

test('numericCursor starts where it is told to', () => {
  expect([numericCursor(undefined), numericCursor('', 1), numericCursor('50')]).toEqual([0, 1, 50])
})

test.each([1, 2, 3, 10])('slicePage gives every item once with a limit of %i', async (limit) => {
  const load = async (cursor) =>
    cursor === 'a:b' ? { items: [4, 5], nextCursor: null } : { items: [1, 2, 3], nextCursor: 'a:b' }
  const seen = []
  let cursor
  do {
    const page = await slicePage({ limit, cursor }, load)
    expect(page.items.length).toBeLessThanOrEqual(limit)
    seen.push(...page.items)
    cursor = page.nextCursor
  } while (cursor)
  expect(seen).toEqual([1, 2, 3, 4, 5])
})
