import { startService } from '@workbench/fixtures/http'
import { expect, onTestFinished, test } from 'vitest'
import { echo, httpClient } from './calls.ts'

const result = (text) => ({ content: [{ type: 'text', text }] })

async function callOneThatAnswers(handle) {
  const service = await startService(handle)
  const client = await httpClient(service.port, echo('/mcp'), ['key'])
  onTestFinished(service.close)
  return client.call(7).finally(client.close)
}

test('a right reply counts, whole or in chunks', async () => {
  const right = { id: 7, result: result('call 7') }
  await expect(callOneThatAnswers(() => right)).resolves.toBeUndefined()
  const inChunks = (_, response) => {
    response.write(JSON.stringify(right).slice(0, 9))
    return response.end(JSON.stringify(right).slice(9))
  }
  await expect(callOneThatAnswers(inChunks)).resolves.toBeUndefined()
})

test.each([
  { id: 8, result: result('call 7') },
  { id: 7, result: result('call 8') },
  { id: 7, error: { code: -32000, message: 'Refused' } },
])('%j stops the benchmark', async (reply) => {
  await expect(callOneThatAnswers(() => reply)).rejects.toThrow('wrong reply')
})
