import { expect, test, vi } from 'vitest'
import { inRounds } from './rounds.ts'

// The official server refuses to send these, so the results are written out.
const asking = (method) => ({ resultType: 'input_required', inputRequests: { it: { method } } })

test('only elicitation and sampling reach an agent', async () => {
  const ask = vi.fn(async () => ({ action: 'decline' }))
  const call = (method) =>
    inRounds({}, { ask }, async ({ inputResponses }) => inputResponses ?? asking(method))
  await expect(call('roots/list')).rejects.toThrow('does not pass roots/list on')
  expect(ask).not.toHaveBeenCalled()
  expect(await call('elicitation/create')).toEqual({ it: { action: 'decline' } })
})
