import { buildSchema, introspectionFromSchema } from 'graphql'
import { expect, test } from 'vitest'
import { check, exchange } from '../../test/check.ts'
import { graphQl } from './graphql.ts'

const desk = introspectionFromSchema(
  buildSchema(`
    enum State { OPEN }
    input Filter { state: State }
    interface Item { id: ID! }
    type Ticket implements Item { id: ID!, state: State, code: Int @deprecated }
    type Note implements Item { id: ID!, text: String }
    type Query { items(filter: Filter): [Item!] }
  `),
)
const contract = {
  descriptions: [graphQl({ file: 'desk', endpoint: 'https://desk.example/v1/graphql' })],
}
const QUERY = `query Find($filter: Filter) {
  found: items(filter: $filter) { __typename id ...on Ticket { state } ...Text }
} fragment Text on Note { text }`

function sent({ query = QUERY, variables, found = [] }) {
  const data = query === QUERY ? { found } : {}
  return exchange('POST /graphql', { body: { query, variables }, reply: { data } })
}

test('accepts a valid operation and its data, and refuses each spoiled copy', () => {
  const found = [{ __typename: 'Ticket', id: '1', state: 'OPEN' }, { text: null }]
  const report = check(desk, contract, [sent({ variables: { filter: { state: 'OPEN' } }, found })])
  expect(report.failures).toEqual([])
  expect(report.proofs.map(({ refused }) => refused)).toEqual([1, 1, 1, 1])
})

test.each([
  [{ query: '{ items {' }, 'Syntax Error'],
  [{ query: '{ items { name } }' }, 'Cannot query field "name"'],
  [{ query: '{ items(first: 1) { id } }' }, 'Unknown argument "first"'],
  [{ query: '{ items { ...on Ticket { code } } }' }, 'Ticket.code is deprecated'],
  [{ variables: { filtre: {} } }, 'variables.filtre is unknown'],
  [{ variables: { filter: { owner: 'x' } } }, 'Field "owner" is not defined'],
  [{ variables: { filter: { state: 'SHUT' } } }, '"SHUT" does not exist'],
  [{ found: [{ code: 1 }] }, 'reply.data.found[].code is unknown'],
  [{ found: [{ state: 'OPEN', text: 'x' }] }, 'is unknown'],
  [{ found: [{ id: 1 }] }, 'id must be string'],
  [{ found: [{ id: null }] }, 'id must be string, not null'],
  [{ found: {} }, 'found must be array'],
])('refuses %j', (options, failure) => {
  const { failures } = check(desk, contract, [sent({}), sent(options)])
  expect(failures).toEqual([expect.stringContaining(failure)])
})
