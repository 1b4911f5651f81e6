import assert from 'node:assert/strict'
import { test } from 'node:test'
import { runTool, scriptedFetch } from '@workbench/plugin-sdk/testing'
import { checkSite, getTime } from './index.ts'

test('tells the time in another zone', async () => {
  const result = await runTool(getTime, { timeZone: 'Asia/Tokyo', at: '2026-03-01T20:00:00Z' })

  assert.equal(result.time, '2026-03-02 05:00:00')
})

test('refuses a zone that does not exist', async () => {
  await assert.rejects(runTool(getTime, { timeZone: 'Mars/Olympus' }), { code: 'INVALID_ARGS' })
})

test('reports a site that is down', async () => {
  const { fetch, requests } = scriptedFetch(new Response(null, { status: 503 }))

  const result = await runTool(checkSite, { url: 'https://example.com/' }, { fetch })

  assert.equal(requests[0]?.credentials, 'omit')
  assert.deepEqual(result, { up: false, status: 503 })
})
