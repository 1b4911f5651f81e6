import { runTool } from '@workbench/plugin-sdk/testing'
import { expect, test } from 'vitest'
import { siteTools } from '../index.ts'

const origins = ['https://wiki.example', 'https://files.example']
const [get] = siteTools({ name: 'wiki', title: 'The wiki', origins })
const read = (html, args = {}, type = 'text/html') =>
  runTool(
    get,
    { path: '/docs/a', ...args },
    { fetch: async () => new Response(html, { headers: { 'content-type': type } }) },
  )
const markdownOf = async (html) => (await read(html)).markdown.replace(/\{form \w+/g, '{form ID')

test.each([
  [
    '<h2> A <b>b</b></h2><p>c\n  d &amp; <code>e</code><br>f<p><b> </b>',
    '## A **b**\n\nc d & `e`\nf',
  ],
  ['<ol start=3><li><p>a<ul><li>b<li></ul><li>c</ol>', '3. a\n\n   - b\n4. c'],
  ['<blockquote>a<br>b</blockquote>c', '> a\n> b\n\nc'],
  ['<pre>\n a\n  <b>```</b>\n</pre>', '````\n a\n  ```\n````'],
  [
    '<table><tr><td>Menu<td><table><tr><th>id<th>name<tr><td>1<td>a b</table>End</table>',
    '|Menu|\n\n|id|name|\n|-|-|\n|1|a b|\n\nEnd|',
  ],
  [
    '<table><tr><td><table><tr><td>a<td>b<tr><td>1<td>2</table></table>',
    '|\n\n|a|b|\n|-|-|\n|1|2|\n\n|',
  ],
  [
    '<table><tr><th></th><th>b</th></tr><tr><td> x|y <td><p>1<p>2<tr><td colspan=2>z</table>',
    '||b|\n|-|-|\n|x\\|y|1 2|\n|z||',
  ],
  [
    '<a href="b?x=1&amp;y=2">[b]</a><a href=https://files.example/c>c</a>',
    '[\\[b\\]](/docs/b?x=1&y=2) [c](https://files.example/c)',
  ],
  ['<base href="/v2/"><a href=b title=Next><i></i></a>', '[Next](/v2/b)'],
  ['<a href="https://wiki.example//b">b</a>', '[b](https://wiki.example//b)'],
  [
    '<a href="javascript:x()">a</a> <a href="#top">b</a> <img src="data:,x" alt=c><img src=d.png alt=d>',
    'a b c ![d](/docs/d.png)',
  ],
  ['<noscript>Turn on JavaScript.</noscript><noscript>a</noscript>', 'a'],
  ['<div class="ui modal">Delete?</div><div class=modal></div>', '{dialog} Delete? {end dialog}'],
  ['<meta http-equiv=refresh content="0; url=/b">', '[This page goes on to another](/b)'],
  [
    `<form method=post action="/save?t=1"><input type=hidden name=id value=7>Title <input name=title value='"A"' required>
     <select name=s><option value=1>One<option selected>Two</select><input type=checkbox name=c checked>
     <textarea name=t>\n&lt;a&gt;\n b</textarea><button type=button>Bold</button><button>Save</button></form>`,
    '{form ID POST /save} Title {text title="\\"A\\"" required} {select s="Two": "1" One, "Two"} {checkbox c="on" checked} {textarea t}\n```\n<a>\n b\n```\n{button Save} {end form, hidden: id}',
  ],
])('%s', async (html, markdown) => {
  expect(await markdownOf(html)).toBe(markdown)
})

test.each([
  ['<script>X</script>', '<p>X</p>'],
  ['<style>X</style>', '<p>X</p>'],
  ['<template><p>X</template>', '<section><p>X</section>'],
  ['<div hidden><a href=/X>X</a></div>', '<div><a href=/X>X</a></div>'],
  ['<p style="color:red;display: none">X', '<p style="color:red">X'],
  ['<p class="a d-none">X', '<p class="a d-none d-md-block">X'],
  ['<dialog>X</dialog>', '<dialog open>X</dialog>'],
  ['<form><input type=HIDDEN name=a value=X></form>', '<form><input name=a value=X></form>'],
  ['<form><input type=password name=a value=X></form>', '<form><input name=a value=X></form>'],
  ['<input type=password value=X>', '<input value=X>'],
])('%s is not shown', async (hidden, shown) => {
  expect(await markdownOf(hidden)).not.toContain('X')
  expect(await markdownOf(shown)).toContain('X')
})

test.each([
  ['text/html; charset=windows-1251', [0xcc, 0xe8, 0xf0], 'Мир'],
  ['text/html', [...Buffer.from('<meta charset=shift_jis>'), 0x93, 0xfa], '日'],
  ['text/html', [0x63, 0xe9], 'cé'],
  ['text/html', [...Buffer.from('é€')], 'é€'],
])('reads the charset of %s %j', async (type, bytes, markdown) => {
  expect(await read(Buffer.from(bytes), {}, type)).toMatchObject({ markdown })
})

test('a shell for scripts says so, and a page with content does not', async () => {
  const shell = '<title>App</title><div id=root></div><script src=a.js></script>'
  expect(await read(shell)).toMatchObject({
    title: 'App',
    note: expect.stringMatching(/learned.*browser/),
  })
  expect((await read(shell + '<p>Some words.'.repeat(20))).note).toBeUndefined()
})

test('a table of 10,000 rows is paged whole, and other work runs meanwhile', async () => {
  const ids = Array.from({ length: 10_000 }, (_, id) => id)
  const html = `<table>${ids.map((id) => `<tr><td>${id}<td><a href="/r/${id}">Row 😀</a>`).join('')}</table>`
  let turns = 0
  const timer = setInterval(() => turns++, 0)
  let text = ''
  let cursor
  do {
    const page = await read(html, { cursor, limit: 100_001 })
    text += page.markdown
    cursor = page.nextCursor
  } while (cursor)
  clearInterval(timer)
  const rows = ids.map((id) => `|${id}|[Row 😀](/r/${id})|`)
  expect(text).toBe(rows.toSpliced(1, 0, '|-|-|').join('\n'))
  expect(turns).toBeGreaterThan(0)
})

test('a page that is nested too deeply is read that far, and says so', async () => {
  expect(await read(`a${'<div>'.repeat(200_000)}b`)).toMatchObject({
    markdown: 'a',
    note: expect.stringContaining('too deeply'),
  })
})
