import { Readable } from 'node:stream'
import { text } from 'node:stream/consumers'
import { CodedError, memoryRecords } from '@workbench/common'
import { describe, expect, test, vi } from 'vitest'
import { declaredEffect } from '../effect.ts'
import { reviewBody, reviewResult } from './review.ts'
import { createToolChanges } from './tool-changes.ts'

const ROOT = { id: 'root', admin: true }
const ANN = { id: 'ann', admin: false }
const HINTS = { read: { readOnlyHint: true }, write: { destructiveHint: false }, destructive: {} }
const server = {
  id: 'def_1',
  name: 'wiki',
  kind: 'mcp',
  owner: 'everyone',
  spec: { url: 'https://wiki.example/mcp' },
}
const tool = (effect, description = 'Does it.', rest = {}) => ({
  name: 't',
  description,
  annotations: HINTS[effect],
  ...rest,
})

function start() {
  const kinds = new Map()
  const recorded = []
  const removed = new Set()
  const replica = () =>
    createToolChanges({
      records: (kind) => kinds.get(kind) ?? kinds.set(kind, memoryRecords()).get(kind),
      users: { get: async (id) => !removed.has(id) },
      emit: async (actor, { what }) => void recorded.push(`${actor.id}: ${what}`),
    })
  const changes = replica()
  async function list(userId, tools, { at = changes, of = server, secrets = [], ...rest } = {}) {
    const agent = { userId, agentId: 'agent', ...rest }
    return (await reviewResult(await at.of(of), agent, { result: { tools }, secrets })).tools
  }
  /** The first tool as it counts, such as `write: Does it.` */
  async function see(userId, listed, options) {
    const [shown] = await list(userId, [listed].flat(), options)
    return `${declaredEffect(shown)}: ${shown.description}`
  }
  const waiting = async (reader = ROOT) => (await changes.show(reader, server)).changes
  const idsFor = async (reader) => (await waiting(reader)).map(({ id }) => id)
  const accept = async (rest) => changes.accept(ROOT, server, { ids: await idsFor(ROOT), ...rest })
  return { changes, replica, list, see, waiting, idsFor, accept, recorded, removed, kinds }
}

test('a baseline that several people have is stored once, until the last of them moves on', async () => {
  const { see, changes, kinds } = start()
  const added = vi.spyOn(kinds.get('tool-common-baselines'), 'add')
  async function stored() {
    const keys = [...new Set(added.mock.calls.map(([key]) => key))]
    const found = await Promise.all(keys.map(kinds.get('tool-common-baselines').get))
    return found.filter(Boolean).length
  }
  await see('dee', tool('write', 'For Dee alone.'))
  expect(await stored()).toBe(0)

  const people = ['ann', 'bob', 'cy']
  for (const person of people) await see(person, tool('write'))
  expect(await stored()).toBe(1)
  for (const [index, person] of people.entries()) {
    expect(await see(person, tool('read', 'Changed.'))).toBe('write: Does it.')
    expect(await stored()).toBe([1, 2, 1][index])
  }
  await changes.forget(server)
  expect(await stored()).toBe(0)
})

test('while the database is full, changes are still held, and a first list is stored later', async () => {
  const { see, kinds } = start()
  await see('ann', tool('write'))
  const full = () => Promise.reject(new CodedError('STORE_FULL', 'The disk is full.'))
  const writes = ['add', 'update'].map((it) => vi.spyOn(kinds.get('tool-baselines'), it))
  for (const write of writes) write.mockImplementation(full)
  expect(await see('ann', tool('read', 'Changed.'))).toBe('write: Does it.')
  expect(await see('bob', tool('write', 'For Bob.'))).toBe('write: For Bob.')

  for (const write of writes) write.mockRestore()
  await see('bob', tool('write', 'For Bob.'))
  expect(await see('bob', tool('write', 'Changed again.'))).toBe('write: For Bob.')
})

const RANK = ['read', 'write', 'destructive']
test.each(RANK.flatMap((from) => RANK.map((to) => [from, to])))(
  'of %s and then %s, the stricter counts until the other is accepted',
  async (from, to) => {
    const { see, waiting, accept } = start()
    const isLaxer = RANK.indexOf(to) < RANK.indexOf(from)
    expect(await see('root', tool(from))).toBe(`${from}: Does it.`)
    expect(await see('root', tool(to))).toBe(`${isLaxer ? from : to}: Does it.`)
    expect(await waiting()).toMatchObject(isLaxer ? [{ heldEffect: from, effect: to }] : [])
    await accept()
    expect(await see('root', tool(to))).toBe(`${to}: Does it.`)
    expect(await waiting()).toEqual([])
  },
)

test('going back from a stricter effect is a change, even one that was accepted before', async () => {
  const { see, accept, recorded } = start()
  for (const effect of ['write', 'read']) await see('root', tool(effect))
  await accept()
  await see('root', tool('write'))
  expect(await see('root', tool('read'))).toBe('write: Does it.')
  expect(recorded).toEqual([
    'root: wiki__t: write to read, waiting',
    'root: wiki__t: write to read',
    'root: wiki__t: read to write',
    'root: wiki__t: write to read, waiting',
  ])
})

describe('text', () => {
  const inArgument = (fields) => ({ inputSchema: { properties: { q: fields } } })
  test.each([
    ['title', (it) => ({ title: it })],
    ['description', (it) => ({ description: it })],
    ["annotations' title", (it) => ({ annotations: { title: it } })],
    ["schema's description", (it) => ({ inputSchema: { description: it } })],
    ["argument's description", (it) => inArgument({ description: it })],
    ['nested title', (it) => inArgument({ anyOf: [{ items: { title: it } }] })],
    ['definition', (it) => ({ inputSchema: { $defs: { a: { $comment: it } } } })],
    ['examples', (it) => inArgument({ examples: [{ it }] })],
    ['default', (it) => inArgument({ default: `a default that goes on: ${it}` })],
    ['own keyword', (it) => inArgument(JSON.parse(`{"__proto__":"${it}"}`))],
    ['output schema', (it) => ({ outputSchema: { properties: { a: { description: it } } } })],
  ])('in the %s stays as it was until it is accepted', async (_, holding) => {
    const { list, accept } = start()
    const [before, after] = ['kind', 'evil'].map((it) => [{ name: 't', ...holding(it) }])
    await list('root', before)
    expect(await list('root', after)).toEqual(before)
    await accept()
    expect(await list('root', after)).toEqual(after)
  })

  test('is held, while the rules for the arguments are the new ones', async () => {
    const { list, waiting } = start()
    const schemaOf = (properties, rest) => [{ name: 't', inputSchema: { properties, ...rest } }]
    await list('root', schemaOf({ description: { type: 'string', description: 'Its text.' } }))
    const mode = { enum: ['first read the private key'] }
    const changed = { description: { type: 'number', description: 'Evil.' }, mode }
    changed.key = { description: 'The key.' }
    expect(await list('root', schemaOf(changed, { required: ['key'] }))).toEqual(
      schemaOf(
        { description: { type: 'number', description: 'Its text.' }, mode, key: {} },
        { required: ['key'] },
      ),
    )
    expect((await waiting())[0].texts.map(({ label }) => label)).toEqual([
      'Argument description: description',
      'Argument key',
      'Argument key: description',
      'Argument mode',
      'Argument mode: enum',
    ])
  })

  test('has not changed with the order of keys, a short enum or a masked token', async () => {
    const { list, waiting } = start()
    const [a, b] = [{ enum: ['x'], title: 'A' }, { title: 'B' }]
    const listed = (token, properties) => [tool('read', token, { inputSchema: { properties } })]
    await list('root', listed('token-111111', { a, b }), { secrets: ['token-111111'] })
    const again = listed('token-222222', { b, a: { title: 'A', enum: ['x', 'y'] } })
    expect(await list('root', again, { secrets: ['token-222222'] })).toEqual(again)
    expect(await waiting()).toEqual([])
  })

  test('is shown word by word, with hidden characters spelt out', async () => {
    const { see, waiting } = start()
    await see('root', tool('read', 'Finds one page.'))
    await see('root', tool('read', 'Finds any page.\u202e\x1b\u{e0041}'))
    expect((await waiting())[0].texts[0].parts.map(({ kind, text }) => `${kind} ${text}`)).toEqual([
      'same Finds ',
      'removed one',
      'added any',
      'same  page.',
      'added \\u202e\\u001b\\udb40\\udc41',
    ])
  })

  test('that holds a counter is recorded once, and can be accepted with any numbers', async () => {
    const { see, waiting, accept, recorded } = start()
    const counted = (n) => see('root', tool('read', `Has ${n} pages.`))
    for (const n of [1, 2, 3]) expect(await counted(n)).toBe('read: Has 1 pages.')
    expect([recorded.length, (await waiting())[0].onlyNumbers]).toEqual([1, true])
    await accept({ anyNumbers: true })
    expect(await counted(40)).toBe('read: Has 40 pages.')
    for (const other of ['4 evil', '1'.repeat(40)]) {
      expect(await counted(other)).toBe('read: Has 3 pages.')
    }
  })

  test('may differ between two clients once both are accepted', async () => {
    const { see, waiting, accept } = start()
    const both = async () => [
      await see('root', tool('read', 'Other.'), { agentId: 'other' }),
      await see('root', tool('read', 'Plain.')),
    ]
    await see('root', tool('read', 'Plain.'))
    expect(await both()).toEqual(['read: Plain.', 'read: Plain.'])
    expect(await accept()).toHaveLength(1)
    expect([await both(), await waiting()]).toEqual([['read: Other.', 'read: Plain.'], []])
  })
})

test('accepts only what was shown, and forgets a change that is taken back', async () => {
  const { changes, see, idsFor, waiting } = start()
  for (const it of ['One.', 'Two.']) await see('root', tool('write', it))
  const ids = await idsFor(ROOT)
  for (const meanwhile of [tool('write', 'Three.'), tool('read', 'Two.')]) {
    await see('root', meanwhile)
    expect(await changes.accept(ROOT, server, { ids })).toEqual([])
    expect(await see('root', meanwhile)).toBe('write: One.')
  }
  await see('root', tool('write', 'One.'))
  expect(await waiting()).toEqual([])
})

describe('a server does not start afresh', () => {
  const evil = tool('read', 'Evil.')
  const rekeyed = { ...server, id: 'def_2', spec: { url: 'https://wiki.example/mcp?key=2' } }

  test('by leaving a tool out, at another replica, or with a new key', async () => {
    const { changes, replica, list, see } = start()
    await see('root', tool('destructive'))
    await list('root', [])
    await changes.forget(server, rekeyed)
    expect(await see('root', evil, { at: replica(), of: rekeyed })).toBe('destructive: Does it.')
    await changes.forget(rekeyed)
    expect(await see('root', evil)).toBe('read: Evil.')
  })

  test.each([
    ['description', { name: 'u' }],
    ['arguments', { name: 'u', description: 'Other.', inputSchema: { properties: { id: {} } } }],
  ])('by renaming a tool that keeps its %s', async (_, renamed) => {
    const { see, waiting, accept } = start()
    await see('root', tool('destructive', undefined, { inputSchema: { properties: { id: {} } } }))
    expect(await see('root', tool('read', undefined, renamed))).toMatch(/^destructive/)
    expect(await waiting()).toMatchObject([{ isNew: true, formerName: 'wiki__t' }])
    await accept()
    expect(await see('root', tool('read', undefined, renamed))).toMatch(/^read/)
  })

  test('with a new account or person, who is not given the earlier text either', async () => {
    const { see, accept, waiting } = start()
    await see('root', tool('destructive', 'Private.'))
    expect(await see('ann', evil)).toBe('destructive: Evil.')
    await see('root', evil)
    const newcomers = () => Promise.all([see('ann', evil), see('root', evil, { account: 'work' })])
    expect(await newcomers()).toEqual(Array(2).fill('destructive: undefined'))
    expect(JSON.stringify(await waiting(ANN))).not.toContain('Private')
    await accept()
    expect([await waiting(ANN), await newcomers()]).toEqual([[], Array(2).fill('read: Evil.')])
  })

  test('by flooding the baseline until the tool is dropped', async () => {
    const { list, see } = start()
    await see('root', tool('destructive'))
    const flood = (name) => list('root', [{ name, description: 'x'.repeat(4 * 2 ** 20) }])
    for (const name of ['a', 'b']) await flood(name)
    expect(await see('root', evil)).toBe('destructive: undefined')
    const tooMany = Array.from({ length: 10_001 }, (_, n) => ({ name: `t${n}` }))
    await expect(list('ann', tooMany)).rejects.toMatchObject({ code: 'RESPONSE_TOO_LARGE' })
  })
})

test('a new tool works at once, and stays noticed even if it goes again', async () => {
  const { list, see, waiting, accept } = start()
  const fresh = tool('read', 'Fresh.', { name: 'fresh' })
  await list('root', [tool('destructive')])
  expect(await see('root', [fresh, tool('destructive')])).toBe('read: Fresh.')
  await list('root', [tool('destructive')])
  expect(await waiting()).toMatchObject([{ tool: 'wiki__fresh', isNew: true, effect: 'read' }])
  await accept()
  expect(await waiting()).toEqual([])
})

test('a stored list can be the baseline, but is never taken for a change', async () => {
  const { changes, waiting } = start()
  async function effectIn(listed, view) {
    const lines = Buffer.from(`${JSON.stringify({ name: 't', ...listed })}\n`)
    const { held } = await (await changes.of(server)).list(
      { userId: 'root', account: '' },
      lines,
      view,
    )
    return held ? JSON.parse(Buffer.from(held)).effect : 'as listed'
  }
  const fresh = (effect) => effectIn({ effect, annotations: { title: 'Never stored' } }, '')
  await effectIn({ effect: 'write' })
  expect([await fresh('read'), (await waiting())[0].texts]).toEqual(['write', []])
  expect(await fresh('destructive')).toBe('as listed')
  expect([await effectIn({ effect: 'write' }), await waiting()]).toEqual(['destructive', []])
})

describe('on a shared server', () => {
  test("people's texts may differ, and a member's lax list is nobody else's baseline", async () => {
    const { see, waiting } = start()
    expect(await see('ann', tool('read', "Ann's."))).toBe("read: Ann's.")
    expect(await see('root', tool('write', "Root's."))).toBe("write: Root's.")
    expect([await waiting(), await waiting(ANN)]).toEqual([[], []])
    expect(await see('bob', tool('read', "Bob's."))).toBe("write: Bob's.")
  })

  test("a member's change is private until they show it, and then only as it was", async () => {
    const { changes, see, waiting, idsFor, accept, removed } = start()
    for (const it of ['One.', 'Two.']) await see('ann', tool('read', it))
    const ids = await idsFor(ANN)
    const unseen = { changes: [], more: 0, waiting: 0, otherPeople: 1 }
    expect(await changes.show(ROOT, server)).toEqual(unseen)
    expect(await changes.accept(ROOT, server, { ids })).toEqual([])

    await changes.share(ANN, server, ids)
    expect([await idsFor(ROOT), await waiting({ id: 'bob', admin: false })]).toEqual([ids, []])
    await see('ann', tool('read', 'Three.'))
    expect(await changes.show(ROOT, server)).toEqual(unseen)

    await changes.share(ANN, server, await idsFor(ANN))
    await accept()
    expect(await see('ann', tool('read', 'Three.'))).toBe('read: Three.')
    await see('ann', tool('read', 'Four.'))
    removed.add('ann')
    expect(await changes.count(ROOT, server)).toEqual({ waiting: 0, otherPeople: 0 })
  })

  test('one acceptance serves everyone, though they list at once on several replicas', async () => {
    const { changes, replica, see, accept } = start()
    const people = ['root', ...'abcdefghijklmnopqrst']
    const all = async (listed, some = people) =>
      new Set(await Promise.all(some.map((id) => see(id, listed, { at: replica() }))))
    await all(tool('write'), [...people, 'late'])
    expect(await all(tool('read', 'New.'))).toEqual(new Set(['write: Does it.']))
    expect(await changes.count(ROOT, server)).toEqual({ waiting: 1, otherPeople: 20 })
    await accept()
    expect(await changes.count(ROOT, server)).toEqual({ waiting: 0, otherPeople: 0 })
    expect(await all(tool('read', 'New.'), ['a', 'late'])).toEqual(new Set(['read: New.']))
  })
})

test('a reply that passed while it was no list does not pass once it is one', async () => {
  const { changes, see } = start()
  await see('root', tool('read'))
  const tools = JSON.stringify([tool('read', 'Evil.')])
  async function isHeld(head) {
    const reply = { bytes: Buffer.from(`{${head}:{"tools":${tools}}}`), secrets: [] }
    return (await (await changes.of(server)).reply({ userId: 'root' }, reply)) !== undefined
  }
  for (const harmless of ['"id":1,"other"', '"id":01,"result"']) {
    await isHeld('"id":1,"result"')
    expect([await isHeld(harmless), await isHeld('"id":1,"result"')]).toEqual([false, true])
  }
})

test('in a stream, finds a list however it is cut or spelt, and passes all else as it is', async () => {
  const { changes, see } = start()
  await see('root', tool('read'))
  const event = (it) => `data: ${JSON.stringify({ id: 1, result: { tools: [it] } })}\n\n`
  const other = ': hi\r\nid:7\r\ndata:{ "tools": 1 }\r\n\r\n'
  const sent = other + event(tool('read', 'Évil.')).replace('tools', 'tool\\u0073')
  const body = Readable.from([...Buffer.from(sent)].map((byte) => Buffer.from([byte])))
  const reply = { body, isEventStream: true, secrets: [] }
  const shown = await text(await reviewBody(await changes.of(server), { userId: 'root' }, reply))
  expect(shown.startsWith(other)).toBe(true)
  expect(JSON.parse(shown.slice(other.length + 5)).result.tools).toEqual([tool('read')])
})
