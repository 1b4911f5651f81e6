import type { Paragraph, Table, TableCell, TableRow } from 'mdast'
import { onOneLine } from './nodes.ts'
import { type Inline, MAX_ELEMENTS } from './parse.ts'
import type { Reading } from './reading.ts'

export interface CellToRead<Source> {
  source: Source
  colspan: number
  rowspan: number
  /** Its blocks, each as a paragraph. */
  read(): Paragraph[]
}

export interface RowToRead<Source> {
  source: Source
  cells: CellToRead<Source>[]
}

/**
 * Markdown has no merged cells, so each place that one covers is left empty, and the other cells
 * stay under their headers. Gives nothing for a table with no cells, or with too many places.
 */
export function readTable<Source>(
  rows: RowToRead<Source>[],
  reading: Reading<Source>,
): Table | undefined {
  const placed = placeCells(rows)
  if (!placed?.width) return undefined
  const children = placed.rows.map(({ source, places, isJoinedAbove }): TableRow => {
    const cells = Array.from({ length: placed.width }, (_, column): TableCell => {
      const cell = places.get(column)
      if (cell) return readCell(cell, reading)
      reading.noteFrame('merged cells')
      return { type: 'tableCell', children: [] }
    })
    const row: TableRow = { type: 'tableRow', children: cells }
    reading.parts.set(row, { source, extras: new Set(), frame: new Set(), isJoinedAbove })
    return row
  })
  return { type: 'table', children }
}

function placeCells<Source>(rows: RowToRead<Source>[]) {
  /** For each column, the first row in which it is free. */
  const freeFrom: number[] = []
  const placed = []
  for (const [index, { source, cells }] of rows.entries()) {
    const isJoinedAbove = freeFrom.some((row) => row > index)
    const places = new Map<number, CellToRead<Source>>()
    let column = 0
    for (const cell of cells) {
      while ((freeFrom[column] ?? 0) > index) column++
      places.set(column, cell)
      const end = column + Math.max(1, cell.colspan || 1)
      if (end * rows.length > MAX_ELEMENTS) return undefined
      while (column < end) freeFrom[column++] = index + (cell.rowspan || 1)
    }
    placed.push({ source, places, isJoinedAbove })
  }
  return { rows: placed, width: freeFrom.length }
}

function readCell<Source>({ source, read }: CellToRead<Source>, reading: Reading<Source>) {
  const paragraphs = read()
  const lines = paragraphs.flatMap(({ children }): Inline[] => [{ type: 'break' }, ...children])
  const cell: TableCell = { type: 'tableCell', children: lines.slice(1).map(onOneLine) }
  reading.parts.set(cell, { source, extras: new Set(), frame: new Set(), paragraphs })
  return cell
}
