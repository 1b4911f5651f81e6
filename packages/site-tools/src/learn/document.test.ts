import { readApi } from '@workbench/api-tools'
import { expect, it } from 'vitest'
import { form, json, page, startSite } from '../../test/recorded.ts'
import { documentOf, editTool, toolsIn } from '../index.ts'

async function recorded() {
  const site = await startSite(({ method }) =>
    method === 'GET' ? page('<form method="post"><input name="text"></form>') : {},
  )
  site.type('Hello')
  await site.open('/notes/1')
  await site.open('/notes/1', form({ text: 'Hello' }))
  await site.ajax('/notes/1', json({ action: 'archive' }))
  await site.ajax('/notes/1', { method: 'DELETE' })
  await site.ajax('/settings/tokens', json({ name: 'ci' }))
  return site
}

it('stores tools that share a path, and gives them back unchanged', async () => {
  const { tools, document } = await (await recorded()).learn()
  const stored = JSON.stringify(document)
  expect(toolsIn(JSON.parse(stored))).toEqual(tools)
  const { operations, skipped } = await readApi({ content: stored })
  expect(skipped).toEqual([])
  expect(operations.map((it) => [it.name, it.effect, it.path, it.makesCredential])).toEqual([
    ['update_note', 'write', '/notes/{note_id}', undefined],
    ['create_token', 'write', '/settings/tokens', true],
    ['delete_note', 'destructive', '/notes/{note_id}', undefined],
    ['archive_note', 'write', '/notes/{note_id}', undefined],
  ])
  expect(tools.map((it) => /switched off/.test(it.notes.join()))).toEqual([
    false,
    true,
    false,
    false,
  ])
  expect(() =>
    documentOf({ title: 'Desk', origin: 'https://desk.example' }, [tools[0], tools[0]]),
  ).toThrow(/already/)
})

it('swaps the names of arguments everywhere, and fixes one', async () => {
  const site = await recorded()
  const changes = {
    name: 'write_note',
    effect: 'destructive',
    arguments: { note_id: { name: 'text' }, text: { name: 'note_id', fixed: true } },
  }
  const { tool, call } = await site.learn({
    edit: (it) => (it.name === 'update_note' ? editTool(it, changes) : it),
  })
  expect(tool).toMatchObject({ name: 'write_note', effect: 'destructive', path: '/notes/{text}' })
  await call({ text: '9' })
  expect(site.requests.slice(-2).map((it) => [it.url, it.body])).toEqual([
    ['/notes/9', ''],
    ['/notes/9', 'text=Hello'],
  ])
  await expect(call({ text: '9', note_id: 'x' })).rejects.toThrow(/Unknown argument/)
})

it('refuses an edit that is not allowed, and says why', async () => {
  const { tools } = await (await recorded()).learn()
  for (const [position, edit, message] of [
    [0, { name: 'two words' }, /name is a letter/],
    [0, { name: 'send' }, /already has/],
    [0, { description: ' ' }, /needs a description/],
    [0, { effect: 'read' }, /cannot be marked as a read/],
    [2, { effect: 'write' }, /always destructive/],
    [0, { arguments: { other: {} } }, /no argument named other/],
    [0, { arguments: { text: { name: 'note_id' } } }, /Two values/],
    [0, { arguments: { text: { name: '__proto__' } } }, /name is a letter/],
  ]) {
    const refusal = { code: 'INVALID_REQUEST', message: expect.stringMatching(message) }
    expect(() => editTool(tools[position], edit)).toThrow(expect.objectContaining(refusal))
  }
})
