import { expect, test } from 'vitest'
import { allPass, relayKeeps } from './verdict.ts'

const check = (id, status = 'SUCCESS') => ({ id, status, description: 'why' })
const results = (byScenario) => new Map(Object.entries(byScenario))

test.each([
  [{ a: [check('x'), check('note', 'INFO')] }, 1, []],
  [{ a: [check('x'), check('y', 'FAILURE')] }, 1, ['a: y: why']],
  [{ a: [check('x'), check('y', 'WARNING')] }, 1, ['a: y: why']],
  [{ a: [check('x', 'SKIPPED')] }, 1, ['a: no check ran']],
  [{}, 1, ['a: no check ran']],
  [{ a: [check('x')] }, 2, ['only 1 scenarios were found']],
])('scores %j against %i expected', (found, expected, faults) => {
  expect(allPass(results(found), ['a'], expected).faults).toEqual(faults)
})

test.each([
  [[check('x')], [check('x')], []],
  [[check('x')], [check('x', 'FAILURE')], ['a: x: why']],
  [[check('x')], [check('x'), check('y', 'FAILURE')], ['a: y: why']],
  [[check('x'), check('x')], [check('x')], ['a: x did not run']],
  [[check('x'), check('y', 'FAILURE')], [check('x'), check('y', 'FAILURE')], []],
  [[check('x'), check('y', 'FAILURE')], [check('y', 'FAILURE')], ['a: x did not run']],
])('compares %j, direct, with %j, relayed', (direct, relayed, faults) => {
  expect(relayKeeps(results({ a: direct }), results({ a: relayed })).faults).toEqual(faults)
})
