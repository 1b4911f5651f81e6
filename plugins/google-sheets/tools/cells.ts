import { path, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { SpreadsheetRef } from './api.ts'

const MAX_CELLS = 100_000
const MAX_CELL_LENGTH = 50_000
/** Without a sheet's name, this is the whole of the first visible sheet. */
const EVERY_COLUMN = 'A:ZZZ'

export const RangeRef = SpreadsheetRef.extend({
  sheet: z
    .string()
    .min(1)
    .optional()
    .describe("A tab's name, unquoted, from google_sheets_list_sheets. By default, the first."),
  range: rangeArg('By default, the whole sheet.').optional(),
})

export function rangeArg(more: string) {
  return z.string().trim().min(1).describe(`Such as "B2:D9", "A:C" or a named range. ${more}`)
}

const Cell = z.union([
  z.string().max(MAX_CELL_LENGTH, `A cell holds at most ${MAX_CELL_LENGTH} characters.`),
  z.number(),
  z.boolean(),
  z.null(),
])

export const values = z
  .array(z.array(Cell))
  .min(1)
  .refine((rows) => rows.flat().length <= MAX_CELLS, `Send at most ${MAX_CELLS} cells at a time.`)
  .describe('Rows of cells. Send numbers as numbers. "" empties a cell and null skips it.')

export const formulas = z
  .boolean()
  .default(false)
  .describe(
    'Read strings as if typed, so that "=SUM(A:A)" is a formula and "2026-03-01" a date. Leave it off for text that others wrote.',
  )

export const inputOption = (formulas: boolean) => (formulas ? 'USER_ENTERED' : 'RAW')

/** Always quoted: a sheet may be called "Q1", which is also a cell. */
export const quoteSheet = (name: string) => `'${name.replaceAll("'", "''")}'`

export function valuesPath({ spreadsheetId, sheet, range }: z.infer<typeof RangeRef>) {
  if (sheet && range?.includes('!')) {
    throw new ToolError('INVALID_ARGS', 'Name the sheet once: in sheet, or in range before "!".')
  }
  const a1 = [sheet && quoteSheet(sheet), range].filter(Boolean).join('!') || EVERY_COLUMN
  return path`/spreadsheets/${spreadsheetId}/values/${a1}`
}
