import { expect, test } from 'vitest'
import { checkToolNames } from './tool-names.ts'

const namesOf = (integration) => (integration === 'desk' ? ['desk_get', 'desk_purge'] : [])

test('a misspelt tool is refused, and every rule that cannot be checked is named', () => {
  const tools = { desk: { desk_get: 'ask' }, far: { a: 'deny', b: 'deny' } }
  expect(checkToolNames({ tools }, namesOf)).toEqual([
    { integration: 'far', tool: 'a' },
    { integration: 'far', tool: 'b' },
  ])
  expect(() => checkToolNames({ tools: { desk: { purge: 'deny' } } }, namesOf)).toThrow(
    'desk has no tool named purge. It has desk_get, desk_purge.',
  )
})
