import { expect, test } from 'vitest'
import { parseMarkdown } from './parse.ts'

const shown = ({ text, link }) => (link ? `${text}<${link}>` : text)

test.each([
  ['[ERROR]: timeout', ['[ERROR]: timeout']],
  ['[ERROR]: one\r\n[ERROR]: two', ['[ERROR]: one\v[ERROR]: two']],
  ['[ERROR] first\n\n> [ERROR]: next', ['[ERROR] first', '[ERROR]: next']],
  ['a[^1]\n\n[^1]: https://a.example', ['a[^1]', '[^1]: https://a.example<https://a.example>']],
  ['[r]: https://a.example', ['[r]: https://a.example']],
  ['[a][r]\n\n[r]: https://a.example', ['a<https://a.example>']],
  ['[a] [b]\n\n[a]: https://a.b\n[b]: https://a.b', ['a<https://a.b> b<https://a.b>']],
  [
    '![a][r]\n\n[r]: https://a.example\n\n[r]: https://b.example',
    ['a<https://a.example>', '[r]: https://b.example<https://b.example>'],
  ],
])('of %j, only the definition of a link that is used leaves the text', async (markdown, lines) => {
  const blocks = await parseMarkdown(markdown)
  expect(blocks.map(({ spans }) => spans.map(shown).join(''))).toEqual(lines)
})
