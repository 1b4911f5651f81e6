import { path, validateManifest } from '@workbench/plugin-sdk'
import { scriptedFetch, testContext } from '@workbench/plugin-sdk/testing'
import { expect, test } from 'vitest'
import { DriveSearch, driveApi, fileLink, googleAuth, ofType, searchDrive } from './index.ts'

function refusal(status, body) {
  const { fetch } = scriptedFetch(Response.json(body, { status }))
  return driveApi(testContext({ fetch }))
    .get(path`/files`)
    .catch((error) => error)
}

async function search(args, reply = {}) {
  const { fetch, requests } = scriptedFetch(reply)
  const where = [ofType('text/csv')]
  const result = await searchDrive(testContext({ fetch }), DriveSearch.parse(args), where)
  return { result, query: requests[0].query }
}

test('the auth block is valid, and revokes only with the last of the family', () => {
  const auth = googleAuth({ scopes: ['drive.file'], allowedHosts: ['www.googleapis.com'] })
  const { problems } = validateManifest({ name: 'google-docs', version: '1.0.0', auth })
  expect(problems).toEqual([])
  expect(auth).toMatchObject({
    family: 'google',
    scopes: ['https://www.googleapis.com/auth/drive.file'],
    revocation: { lastOfFamily: true },
  })
})

test.each([
  [429, { status: 'RESOURCE_EXHAUSTED' }, 'RATE_LIMITED', 'No.'],
  [403, { errors: [{ reason: 'userRateLimitExceeded' }] }, 'RATE_LIMITED', 'No.'],
  [403, { errors: [{ reason: 'rateLimitExceeded' }] }, 'RATE_LIMITED', 'No.'],
  [403, { details: [{}, { reason: 'RATE_LIMIT_EXCEEDED' }] }, 'RATE_LIMITED', 'No.'],
  [403, { errors: [{ reason: 'forbidden' }] }, 'UPSTREAM_ERROR', 'Drive answered 403: No.'],
  [403, { details: [{ reason: 'SERVICE_DISABLED' }] }, 'UPSTREAM_ERROR', 'must enable this API'],
  [403, { errors: [{ reason: 'insufficientPermissions' }] }, 'UPSTREAM_ERROR', 'Reconnect'],
])('%i with %j is %s', async (status, fields, code, message) => {
  const error = await refusal(status, { error: { code: status, message: 'No.', ...fields } })
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) })
})

test('an error that is only a string keeps its text', async () => {
  expect((await refusal(401, { error: 'invalid_token' })).message).toContain('invalid_token')
})

test('a quote or backslash stays inside its literal', async () => {
  const { query } = await search({ query: "x' or name != '", name: 'Ü\\', folderId: "a'b" })
  expect(query.q).toBe(
    String.raw`mimeType = 'text/csv' and fullText contains 'x\' or name != \'' and name contains 'Ü\\' and 'a\'b' in parents and trashed = false`,
  )
  expect(query.orderBy).toBeUndefined()
})

test('a search without words pages through the newest files, and says when it is partial', async () => {
  const file = { id: 'f', name: 'A', mimeType: 'text/csv', size: '12', parents: ['p'] }
  const reply = { files: [file], nextPageToken: 'three', incompleteSearch: true }
  const args = { modifiedAfter: '2026-03-01', limit: 1, cursor: 'two&q=x' }
  const { query, result } = await search(args, reply)
  expect(query).toMatchObject({
    q: "mimeType = 'text/csv' and modifiedTime > '2026-03-01T00:00:00.000Z' and trashed = false",
    orderBy: 'modifiedTime desc',
    pageSize: '1',
    pageToken: 'two&q=x',
    includeItemsFromAllDrives: 'true',
  })
  expect(result).toEqual({
    files: [{ id: 'f', name: 'A', mimeType: 'text/csv', size: 12, folderId: 'p' }],
    warning: expect.stringContaining('shared drive'),
    nextCursor: 'three',
  })
})

test.each([
  ['https://docs.google.com/document/d/f1/edit?tab=t.x9#heading=h.1', { tab: 't.x9' }],
  ['https://docs.google.com/spreadsheets/d/f1/edit?gid=0#gid=77&range=A1', { gid: 77 }],
  ['docs.google.com/spreadsheets/d/f1/edit?gid=0', { gid: 0 }],
  ['https://docs.google.com/presentation/d/f1/edit#slide=id.g2_0_5', { slide: 'g2_0_5' }],
  [
    'https://drive.google.com/drive/folders/f1?usp=sharing&amp;resourcekey=0-a_B',
    { resourceKey: '0-a_B' },
  ],
  ['https://drive.google.com/open?id=f1&resourcekey=k%0D%0AX:%20y,f2/z', { resourceKey: 'k' }],
])('reads what %s points to', (link, parts) => {
  expect({ ...fileLink('').parse(link) }).toEqual({ id: 'f1', ...parts })
})
