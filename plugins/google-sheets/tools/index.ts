export { addSheet, batchUpdate, create, listSheets, search } from './spreadsheets.ts'
export { append, clear, read, write } from './values.ts'
