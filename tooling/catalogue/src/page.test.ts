import { existsSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { PAGE_FILE, toPage } from './page.ts'
import { readTools } from './read-tools.ts'

const written = readFileSync(PAGE_FILE, 'utf8')

test('docs/tools.md shows the tools of the built server', async () => {
  expect(written, 'docs/tools.md is stale. Run: npm run docs:tools').toBe(toPage(await readTools()))
})

test('each page that it links to exists', () => {
  const pages = [...written.matchAll(/\]\(([\w/-]+\.md)\)/g)].map(([, page]) => page)
  expect(pages).toContain('integrations/github.md')
  expect(pages.filter((page) => !existsSync(join(dirname(PAGE_FILE), page)))).toEqual([])
})

const pageOf = (tool) =>
  toPage({
    metaTools: [{ name: 'desk_get', description: 'Get.', schema: {}, ...tool }],
    integrations: [],
  })

test('a description stays text, and gives its first sentence', () => {
  const description = 'Read <b>*a*</b>, [_b_](c) &amp;\n`d_e` in v1.2. Then stop.'
  expect(pageOf({ description, effect: 'write', effectVaries: true })).toContain(
    '- **`desk_get`** (varies): Read \\<b>\\*a\\*\\</b>, \\[\\_b\\_\\](c) \\&amp; \\`d_e\\` in v1.2.\n',
  )
})

test.each([
  [{ type: 'string', minLength: 1, maxLength: 9 }, 'string(..9)'],
  [{ type: 'string', format: 'date' }, 'date'],
  [{ type: 'integer', exclusiveMinimum: 0, maximum: Number.MAX_SAFE_INTEGER }, 'integer(1..)'],
  [{ type: 'number', minimum: 0, maximum: 2, default: 0 }, 'number(0..2) = 0'],
  [{ type: 'array', items: { enum: ['a', 'b'] }, minItems: 1 }, '("a" | "b")[](1..)'],
  [{ anyOf: [{ type: 'string' }, { type: 'string' }, { type: 'null' }] }, 'string | null'],
  [{ type: 'object', additionalProperties: {} }, '{[key]: any}'],
  [
    { type: 'object', properties: { a: { const: 1 }, b: { type: 'boolean' } }, required: ['a'] },
    '{a: 1, b?: boolean}',
  ],
])('%j is shown as %s', (value, shown) => {
  const properties = { value }
  expect(pageOf({ schema: { properties } })).toContain(`  - Optional: \`value: ${shown}\`\n`)
  expect(pageOf({ schema: { properties, required: ['value'] } })).toContain(
    `  - Required: \`value: ${shown}\`\n`,
  )
})
