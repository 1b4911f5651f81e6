import { defineApi, path } from '@workbench/plugin-sdk'
import { scriptedFetch, testContext } from '@workbench/plugin-sdk/testing'
import { expect, test } from 'vitest'
import { definePaging, withHints } from './index.ts'

const api = defineApi({ name: 'Forge', baseUrl: 'https://forge.example' })

test('a cursor moves through a wrapped list, and cannot change its filters', async () => {
  const unwrap = ({ values, next }) => ({ list: values, nextUrl: next })
  const { getPage } = definePaging(api, { size: 'len', position: ['page'], unwrap })
  const next = 'https://forge.example/repos?page=2&len=1&owner=ana'
  const { fetch, requests } = scriptedFetch({ values: ['a'], next }, { values: ['b'] })
  const read = (cursor) =>
    getPage(testContext({ fetch }), path`/repos`, { limit: 1, cursor }, { owner: 'ana' })

  const first = await read(undefined)
  expect(first).toEqual({ items: ['a'], nextCursor: 'page=2&len=1' })
  expect(await read(first.nextCursor)).toEqual({ items: ['b'] })
  expect(requests[1].query).toEqual({ owner: 'ana', len: '1', page: '2' })
  await expect(read('page=2&owner=bo')).rejects.toMatchObject({ code: 'INVALID_ARGS' })
})

test('the first hint that fits the message or the status is added', () => {
  const explain = withHints([
    [/moved/, 'Get its new path.'],
    [404, 'Check the name.'],
  ])
  expect(explain({ status: 404 }, 'It moved')).toBe('It moved (Get its new path.)')
  expect(explain({ status: 404 }, 'Gone')).toBe('Gone (Check the name.)')
  expect(explain({ status: 500 }, 'Gone')).toBe('Gone')
})
