import { ToolError } from '@workbench/plugin-sdk'

/** A string literal of JQL or CQL. Neither may hold a line break. */
export function quote(value: string): string {
  return `"${value.replace(/["\\]/g, '\\$&').replace(/\p{Cc}+/gu, ' ')}"`
}

/** `field = "value"`, or nothing without a value. */
export function clause(field: string, value: string | undefined, operator = '=') {
  return value === undefined ? undefined : `${field} ${operator} ${quote(value)}`
}

/**
 * A search for words. The text index reads a second syntax inside the quotes. It holds none of
 * that syntax's punctuation, so nothing is missed by leaving it out.
 */
export function textClause(field: string, text: string | undefined) {
  if (text === undefined) return undefined
  const words = text
    .split(/[\s+&|!(){}[\]^~*?\\/:"]+/)
    .map((word) => word.replace(/^-+/, '').replace(/^(AND|OR|NOT)$/, (it) => it.toLowerCase()))
    .filter(Boolean)
  if (words.length > 0) return clause(field, words.join(' '), '~')
  const message = `${JSON.stringify(text)} has no word to search for: punctuation is not indexed.`
  throw new ToolError('INVALID_ARGS', message)
}

const STRING_OR_SYNTAX = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[()]|\border\s+by\b/gis

/** Narrows a query that the agent wrote by the clauses that a tool built. */
export function buildQuery(written: string | undefined, clauses: (string | undefined)[]) {
  const { condition, order } = splitOrder(written ?? '')
  const conditions = [condition && `(${condition})`, ...clauses].filter(Boolean)
  return { condition: conditions.join(' AND '), order }
}

function splitOrder(query: string) {
  let depth = 0
  let end = query.length
  for (const { 0: token, index } of query.matchAll(STRING_OR_SYNTAX)) {
    if (token === '(') depth++
    if (token === ')') depth--
    if (depth < 0) break
    if (/^order/i.test(token)) end = Math.min(end, index)
  }
  // `a) OR (b` would step outside the brackets that it is about to get.
  if (depth !== 0) throw new ToolError('INVALID_ARGS', 'The brackets in the query do not match.')
  return { condition: query.slice(0, end).trim(), order: query.slice(end).trim() || undefined }
}
