import {
  type KyselyPlugin,
  OperationNodeTransformer,
  type PrimitiveValueListNode,
  type UnknownRow,
  type ValueNode,
} from 'kysely'

// PostgreSQL refuses NUL, libsql cuts text off at it, and both turn a lone surrogate into U+FFFD.
// Each is stored as the noncharacter U+FDD0 and four hex digits, so every string is itself again.
const UNSTORABLE = /[\0\p{Surrogate}\uFDD0]/gu
const ESCAPED = /\uFDD0([\da-f]{4})/g

export function escapeText(value: unknown): unknown {
  if (typeof value !== 'string') return value
  return value.replace(UNSTORABLE, (c) => `\uFDD0${c.charCodeAt(0).toString(16).padStart(4, '0')}`)
}

export function unescapeRow(row: UnknownRow): UnknownRow {
  for (const [column, value] of Object.entries(row)) {
    if (typeof value !== 'string') continue
    row[column] = value.replace(ESCAPED, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
  }
  return row
}

class Escaper extends OperationNodeTransformer {
  protected override transformValue(node: ValueNode): ValueNode {
    return { ...node, value: escapeText(node.value) }
  }

  protected override transformPrimitiveValueList(node: PrimitiveValueListNode) {
    return { ...node, values: node.values.map(escapeText) }
  }
}

/** A subquery made from `db` would pass through twice: make it from the expression builder. */
export const exactText: KyselyPlugin = {
  transformQuery: ({ node }) => new Escaper().transformNode(node),
  transformResult: async ({ result }) => ({ ...result, rows: result.rows.map(unescapeRow) }),
}
