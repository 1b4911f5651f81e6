import { writeFileSync } from 'node:fs'
import { PAGE_FILE, toPage } from './page.ts'
import { readTools } from './read-tools.ts'

writeFileSync(PAGE_FILE, toPage(await readTools()))
console.log(`Wrote ${PAGE_FILE}`)
