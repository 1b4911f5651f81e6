import { isRecord } from '@workbench/common'
import { parse, stringify } from 'smol-toml'
import type { Member } from '../read/entries.ts'

interface Statement {
  text: string
  /** The keys that it sets, from the root, as far as they are one path. A comment has none. */
  path?: string[]
}

function pathOf(value: unknown): string[] {
  const [only, ...others] = isRecord(value) ? Object.entries(value) : []
  return only && others.length === 0 ? [only[0], ...pathOf(only[1])] : []
}

/** A header, a comment or a `key = value` is the shortest run of lines that is TOML by itself. */
function statementsOf(source: string): Statement[] {
  const statements: Statement[] = []
  let table: string[] = []
  let text = ''
  for (const line of source.split(/(?<=\n)/)) {
    text += line
    let own: string[]
    try {
      own = pathOf(parse(text, { integersAsBigInt: true }))
    } catch {
      continue
    }
    const isHeader = text.trimStart().startsWith('[')
    if (isHeader) table = own
    statements.push({
      text,
      path: own.length === 0 ? undefined : isHeader ? own : [...table, ...own],
    })
    text = ''
  }
  return statements
}

/** Takes out tables with those below them, and the blank lines after them. Comment lines stay. */
export function removeFromToml(text: string, entries: Member[]): string {
  const paths = entries.map(({ group, label }) => [...group, label])
  let isInside = false
  const kept = statementsOf(text).filter((statement) => {
    if (statement.text.trim()) {
      isInside = paths.some((path) => path.every((key, at) => statement.path?.[at] === key))
    }
    return !isInside
  })
  return kept.map((statement) => statement.text).join('')
}

/** Adds a table at the end, where it cannot capture the keys of another. */
export function addToToml(text: string, group: string[], name: string, value: unknown): string {
  const eol = /\r?\n/.exec(text)?.[0] ?? '\n'
  const table = stringify([...group, name].reduceRight((inner, key) => ({ [key]: inner }), value))
  const gap = /(^|\n\r?\n)$/.test(text) ? '' : text.endsWith('\n') ? eol : eol + eol
  return text + gap + `${table.trim()}\n`.replaceAll('\n', eol)
}
