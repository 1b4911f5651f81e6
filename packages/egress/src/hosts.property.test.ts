import { expect, test } from 'vitest'
import { seeded } from '../test/seeded.ts'
import { createHostList } from './index.ts'

// Few labels, some the tail of another, so that near misses are common.
const LABELS = ['a', 'ba', 'a-a', 'bücher']

test('an entry, however it is spelled, covers the names that end in its labels', () => {
  const { below, pick } = seeded('hosts')
  const labels = (most) => Array.from({ length: 1 + below(most) }, () => pick(LABELS))
  const spell = (name) => pick([name.join('.'), name.join('.').toUpperCase()]) + pick(['', '.'])
  let covered = 0

  for (let round = 0; round < 3000; round++) {
    const [listed, asked] = [labels(2), labels(4)]
    const [listedPort, askedPort] = [pick([undefined, 443, 8443]), pick([443, 8443])]
    const port = listedPort ? `:${listedPort}` : ''
    const entry = pick(['', '.', '*.', 'https://']) + spell(listed) + port
    const decoy = spell(listed)
    const url = new URL(`https://${pick(['', `${decoy}@`])}${spell(asked)}:${askedPort}/${decoy}`)

    const sameTail = asked.slice(-listed.length).join() === listed.join()
    const expected = sameTail && (listedPort ?? askedPort) === askedPort
    expect(createHostList([entry]).allows(url), `${entry} for ${url}`).toBe(expected)
    if (expected) covered++
  }
  expect(covered).toBeGreaterThan(100)
})
