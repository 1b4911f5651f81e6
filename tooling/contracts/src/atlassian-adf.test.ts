import { expect, test } from 'vitest'
import contract from './plugins/atlassian-jira.ts'

const kind = (name, properties) => ({
  type: 'object',
  properties: { type: { enum: [name] }, ...properties },
})
const definitions = {
  doc_node: kind('doc', { content: { type: 'array', items: { $ref: '#/definitions/text_node' } } }),
  text_node: kind('text', { text: { type: 'string', minLength: 1 } }),
}
const problemsOf = (json) =>
  contract.extraChecks({ body: JSON.stringify(json), reply: { body: '' } }, () => ({ definitions }))
const doc = (node) => ({ type: 'doc', content: [node] })

test("Jira's contract takes a document that fits the schema, and null for none", () => {
  expect(problemsOf({ body: doc({ type: 'text', text: 'a' }) })).toEqual([])
  expect(problemsOf({ fields: { description: null } })).toEqual([])
})

test.each([
  [{ fields: { description: 'plain' } }, 'must be object'],
  [{ fields: { customfield_1: doc({ type: 'text', text: '' }) } }, 'below 1'],
  [{ body: doc({ type: 'other' }) }, 'not one of text'],
])('and refuses %j', (json, problem) => {
  expect(problemsOf(json)).toEqual([expect.stringContaining(problem)])
})
