import { ToolError } from '@workbench/plugin-sdk'
import { expect, test } from 'vitest'
import {
  fileId,
  fillNewFile,
  layOut,
  markdownArg,
  parseMarkdown,
  plainText,
  toMarkdown,
} from './index.ts'

const roundTrip = async (markdown) => toMarkdown(await parseMarkdown(markdown))
const textsOf = async (markdown) =>
  (await parseMarkdown(markdown)).map(({ spans }) => plainText(spans))

test.each([
  ' 1a-B_c ',
  'https://docs.google.com/document/d/1a-B_c/edit?tab=t.0#heading=h.1',
  'https://docs.google.com/spreadsheets/u/1/d/1a-B_c/edit#gid=0',
  'https://drive.google.com/file/d/1a-B_c/view?usp=sharing',
  'https://drive.google.com/drive/u/0/folders/1a-B_c?usp=drive_link',
  'https://drive.google.com/open?id=1a-B_c',
])('finds the id in %s', (given) => {
  expect(fileId('').parse(given)).toBe('1a-B_c')
})

test.each(['https://docs.google.com/document/d/e/2PACX-1v/pub', 'https://files.example/d/1a-B_c'])(
  'says that %s holds no id',
  (link) => expect(() => fileId('').parse(link)).toThrow('holds no file id'),
)

test('a failure to fill a new file names the file and keeps its code', async () => {
  const limited = new ToolError('RATE_LIMITED', 'Wait.', { details: { retryAfterSec: 9 } })
  const filling = fillNewFile({ id: 'f', url: 'https://f.example' }, () => Promise.reject(limited))
  await expect(filling).rejects.toMatchObject({
    code: 'RATE_LIMITED',
    message: 'https://f.example was created, but filling it failed. Wait.',
    details: { retryAfterSec: 9, createdId: 'f' },
  })
})

test.each([
  '# Größe 🛒\n\n**bold *both*** and ~~gone~~, `a*b`, [a **link**](https://a.example/?x=1&y=2)',
  '1. one\n    - inner\n        1. deepest\n2. two\\\n   more',
  '> quoted\\\n> twice\n\n---\n\n````\n```\n\n\ttabbed <b>\n````',
  '| A | B |\n| --- | --- |\n| x \\| y | one<br>two |\n|  | `` a`b `` |',
  '\\# not a heading\n\n1\\. not a list\n\n\\- nor this\n\n\\---\n\n\\*stars\\* snake_case \\<b> \\&amp;',
  '[wiki](<https://a.example/x_(y)>)',
  '<!-- a note -->',
])('keeps %j', async (markdown) => {
  expect(await roundTrip(markdown)).toBe(markdown)
})

test('a file from Windows gives the same blocks as a clean one', async () => {
  const clean = '# Title\n\nOne\ntwo\n\n```\na\nb\n```\n'
  const saved = `\uFEFF${clean.replaceAll('\n', '\r\n')}`
  expect(await parseMarkdown(saved)).toEqual(await parseMarkdown(clean))
})

test.each([
  ['R&D &amp; more &copy; `&amp;`', ['R&D & more © &amp;']],
  ['List<String> and <div>', ['List<String> and <div>']],
  ['from ~5 to 10~20', ['from ~5 to 10~20']],
  ['- [x] done\n- [ ] open', ['☑ done', '☐ open']],
  ['- [x] done\n\n- [ ] open', ['☑ done', '☐ open']],
  ['3. three\n4. four', ['3. three', '4. four']],
  ['- one\n\n  two\n\n  ```\n  code\n  ```', ['one\vtwo\vcode']],
  [
    '[guide](docs/a.md) ![](https://a.example/p.png)',
    ['guide (docs/a.md) https://a.example/p.png'],
  ],
  ['So[^1]\n\n[^1]: Source', ['So[^1]', '[^1]: Source']],
  ['a\u0007b\uE000c&#xE001;', ['abc']],
])('the text of %j is %j', async (markdown, texts) => {
  expect(await textsOf(markdown)).toEqual(texts)
})

test('only web and mail addresses become links', async () => {
  expect(await roundTrip('[a](mailto:a@b.example) [b](javascript:go)')).toBe(
    '[a](mailto:a@b.example) b (javascript:go)',
  )
})

test('three dashes under text are a rule, and more are an underline', async () => {
  expect(await roundTrip('Text\n---\nHeading\n-------')).toBe('Text\n\n---\n\n## Heading')
})

test('spaces move outside a mark, and a list counts on after an interruption', () => {
  const item = (text, depth) => ({
    type: 'paragraph',
    spans: [{ text }],
    list: { id: 'l', ordered: true, depth },
  })
  const aside = {
    type: 'paragraph',
    spans: [{ text: 'a' }, { text: ' b', bold: true }, { text: 'c ', bold: true }, { text: 'd' }],
  }
  expect(toMarkdown([item('one', 0), item('deep', 3), aside, item('two', 0)])).toBe(
    '1. one\n    1. deep\n\na **bc** d\n\n2. two',
  )
})

test('ranges count UTF-16 units and the tabs of nested items', async () => {
  const { text, styles, lists } = layOut(await parseMarkdown('🛒\n\n- a\n  - **b**'), 1)
  expect(text).toBe('🛒\na\n\tb')
  expect(styles).toEqual([
    { range: { startIndex: 7, endIndex: 8 }, style: { bold: true }, fields: 'bold' },
  ])
  expect(lists).toEqual([{ range: { startIndex: 4, endIndex: 8 }, ordered: false }])
})

test('Markdown past the limit is refused', () => {
  expect(markdownArg('').parse('a'.repeat(200_000))).toHaveLength(200_000)
  expect(() => markdownArg('').parse('a'.repeat(200_001))).toThrow('Send it in parts')
})

test.each([
  ['unclosed marks', 'a_b _'.repeat(39_000)],
  ['deep nesting', '>'.repeat(20_000)],
])('Markdown with %s is refused, and passes in a code block', async (_, text) => {
  await expect(parseMarkdown(text)).rejects.toMatchObject({ code: 'INVALID_ARGS' })
  expect(await textsOf(`~~~\n${text}\n~~~`)).toEqual([text])
})
