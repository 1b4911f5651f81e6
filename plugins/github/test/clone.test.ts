import { isCloneUrl } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import { getCloneUrl } from '../tools/index.ts'
import { API, github, line, shop } from './github.ts'

const repository = (fields = {}) => ({
  id: 1,
  full_name: 'acme/storefront',
  archived: false,
  permissions: { admin: false, pull: true, push: true },
  ...fields,
})

test.each([undefined, true])(
  "with push: %s, asks for a URL to the repository's current name",
  async (push) => {
    const { request, result } = await github.run(getCloneUrl, { ...shop, push }, repository())
    expect(line(request)).toBe(`GET ${API}`)
    expect(isCloneUrl(result)).toBe(true)
    expect(result).toEqual({ repositoryPath: 'acme/storefront', push: Boolean(push) })
  },
)

test.each([
  [repository({ archived: true }), /it is archived/],
  [repository({ permissions: { admin: false, pull: true, push: false } }), /may only read/],
  [Response.json({ message: 'Not Found' }, { status: 404 }), /Not Found/],
])('gives no URL for a push that GitHub would refuse: %#', async (reply, message) => {
  const { error } = await github.fail(getCloneUrl, { ...shop, push: true }, reply)
  expect(error.message).toMatch(message)
})
