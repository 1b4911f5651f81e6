import { DriveSearch, defineFileTool, FileLink } from '@workbench/google-kit'
import {
  editRequests,
  fillNewFile,
  searchAppFiles,
  withDefaults,
} from '@workbench/google-kit/files'
import { defineTool, pageArgs, path, slicePage } from '@workbench/plugin-sdk'
import { z } from 'zod'
import {
  api,
  loadSpreadsheet,
  type SheetProperties,
  type Spreadsheet,
  SpreadsheetRef,
  sheetOutline,
  spreadsheetUrl,
  update,
} from './api.ts'
import { formulas, inputOption, quoteSheet, values } from './cells.ts'

const sheetName = z.string().trim().min(1).max(100)

export const search = defineTool({
  name: 'google_sheets_search',
  description:
    'Find Google Sheets spreadsheets by name or content, among those made or opened with this app. google_drive_search finds all of them.',
  integration: 'google-sheets',
  effect: 'read',
  keywords: ['find spreadsheet', 'look for', 'recent', 'my sheets', 'workbook', 'where is'],
  inputSchema: DriveSearch,
  handler: (ctx, args) => searchAppFiles(ctx, args, 'spreadsheet'),
})

export const listSheets = defineFileTool({
  name: 'google_sheets_list_sheets',
  description:
    'List the sheets (tabs) of one Google Sheets spreadsheet, with their names, ids and grid sizes.',
  integration: 'google-sheets',
  effect: 'read',
  keywords: ['tabs', 'worksheets', 'tab names', 'gid', 'structure'],
  inputSchema: SpreadsheetRef.extend(pageArgs({ defaultLimit: 100, maxLimit: 200 })),
  async handler(ctx, args) {
    const link = args.spreadsheetId
    const { properties, sheets } = await loadSpreadsheet(ctx, link.id)
    const { items, nextCursor } = await slicePage(args, async () => ({ items: sheets }))
    const outlines = items.map((sheet) => sheetOutline(sheet.properties))
    return {
      id: link.id,
      title: properties.title,
      url: spreadsheetUrl(link),
      linkedSheetId: link.gid,
      sheets: outlines,
      nextCursor,
    }
  },
})

export const create = defineTool({
  name: 'google_sheets_create',
  description:
    'Create a Google Sheets spreadsheet in My Drive, empty or with named sheets and their rows. Strings stay text unless formulas is set.',
  integration: 'google-sheets',
  effect: 'write',
  keywords: ['new spreadsheet', 'make', 'start', 'workbook', 'export table', 'tracker'],
  inputSchema: z.object({
    title: z.string().trim().min(1).describe("The spreadsheet's name."),
    sheets: z
      .array(z.object({ name: sheetName.describe("The tab's name."), values: values.optional() }))
      .default([])
      .describe('Its tabs. By default, one empty sheet.'),
    formulas,
  }),
  async handler(ctx, { title, sheets, formulas }) {
    const made = await api(ctx).post<Spreadsheet>(path`/spreadsheets`, {
      json: {
        properties: { title },
        sheets: sheets.map(({ name }) => ({ properties: { title: name } })),
      },
    })
    const id = made.spreadsheetId
    const file = { id, title, url: spreadsheetUrl(new FileLink(id)) }
    const data = sheets.flatMap(({ name, values }) =>
      values ? { range: `${quoteSheet(name)}!A1`, values } : [],
    )
    if (data.length > 0) {
      const json = { valueInputOption: inputOption(formulas), data }
      await fillNewFile(file, () =>
        api(ctx).post(path`/spreadsheets/${id}/values:batchUpdate`, { json }),
      )
    }
    return { ...file, sheets: made.sheets.map(({ properties }) => sheetOutline(properties)) }
  },
})

export const addSheet = defineFileTool({
  name: 'google_sheets_add_sheet',
  description: 'Add an empty sheet (tab) to an existing Google Sheets spreadsheet.',
  integration: 'google-sheets',
  effect: 'write',
  keywords: ['new tab', 'worksheet', 'another tab'],
  inputSchema: SpreadsheetRef.extend({ name: sheetName.describe('A name that no other tab has.') }),
  async handler(ctx, { spreadsheetId: link, name }) {
    type Added = { addSheet: { properties: SheetProperties } }
    const { replies } = await update<Added>(ctx, link.id, [
      { addSheet: { properties: { title: name } } },
    ])
    const sheet = sheetOutline(replies?.[0]?.addSheet.properties ?? { title: name })
    return { ...sheet, url: spreadsheetUrl(link, sheet.sheetId) }
  },
})

/** The parts of a request that have a `sheetId`. Google takes a missing one for 0. */
const ON_ONE_SHEET = [
  'range',
  'ranges',
  'unprotectedRanges',
  'dataRange',
  'gridRange',
  'dimensionRange',
  'dimensions',
  'comparisonColumns',
  'source',
  'sources',
  'destination',
  'start',
  'coordinate',
  'anchorCell',
  'appendCells',
  'appendDimension',
  'clearBasicFilter',
  'deleteConditionalFormatRule',
  'updateConditionalFormatRule',
  'deleteSheet',
  'updateSheetProperties.properties',
]

export const batchUpdate = defineFileTool({
  name: 'google_sheets_batch_update',
  description:
    "Change the structure or look of a Google Sheets spreadsheet with Sheets API requests: format, sort, freeze, chart, delete rows, rename or delete a tab. google_sheets_list_sheets gives the sheetId; without one, the link's sheet is meant. For cell values, use google_sheets_write.",
  integration: 'google-sheets',
  effect: 'destructive',
  keywords: ['remove row', 'bold', 'color', 'merge cells', 'filter', 'column width'],
  inputSchema: SpreadsheetRef.extend({
    requests: editRequests({
      deleteDimension: { range: { sheetId: 123, dimension: 'ROWS', startIndex: 4, endIndex: 5 } },
    }),
  }),
  async handler(ctx, { spreadsheetId: link, requests }) {
    const { id, gid } = link
    const placed = gid ? withDefaults(requests, ON_ONE_SHEET, { sheetId: gid }) : requests
    const { replies } = await update(ctx, id, placed)
    return { id, replies, url: spreadsheetUrl(link, gid) }
  },
})
