// A program that holds a guarded browser open until it is killed.
import { createPolicy, launchGuarded } from '../src/index.ts'

const browser = await launchGuarded({ executablePath: process.argv[2] })
const { context } = await browser.newContext(createPolicy())
await context.newPage()
console.log('ready')
