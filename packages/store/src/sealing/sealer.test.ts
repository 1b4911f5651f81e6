import { expect, it } from 'vitest'
import { KEY } from '../../test/samples.ts'
import { createSealer } from './sealer.ts'

const sealer = createSealer(KEY, [])
const row = { user_id: 'ann', id: 'r', start: 0 }

it('never seals a value the same way twice', () => {
  expect(sealer.seal('result_chunks.text', row, 'a')).not.toEqual(
    sealer.seal('result_chunks.text', row, 'a'),
  )
})

it('opens nothing that has a byte changed or is cut short', () => {
  const sealed = sealer.seal('result_chunks.text', row, 'a')
  expect(sealer.open('result_chunks.text', row, sealed)).toBe('a')
  const refusal = expect.objectContaining({ code: expect.stringMatching(/DAMAGED|WRONG_KEY/) })
  for (const [at, byte] of sealed.entries()) {
    expect(() => sealer.open('result_chunks.text', row, sealed.with(at, byte ^ 1))).toThrow(refusal)
    expect(() => sealer.open('result_chunks.text', row, sealed.subarray(0, at))).toThrow(refusal)
  }
})

it('binds a value to its column', () => {
  const owner = { user_id: 'ann', integration: 'a', account: 'b', kind: 'a', id: 'b' }
  const sealed = sealer.seal('records.value', owner, 1)
  expect(sealer.open('records.value', owner, sealed)).toBe(1)
  expect(() => sealer.open('connections.secret', owner, sealed)).toThrow('copied from another row')
})

it('refuses a key or a previous key of the wrong length', () => {
  expect(() => createSealer(KEY.subarray(16), [])).toThrow('this one is 16')
  expect(() => createSealer(KEY, [KEY.subarray(1)])).toThrow('this one is 31')
})
