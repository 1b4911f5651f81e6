import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { threadId } from 'node:worker_threads'
import { afterAll, expect, test } from 'vitest'
import { parseAside } from './parse-aside.ts'

const SOURCE = `
import { threadId } from 'node:worker_threads'
export const where = () => threadId
export const waitFor = (text, flag) => Atomics.wait(flag, 0, 0)
export function count(text, running) {
  Atomics.add(running, 0, 1)
  Atomics.wait(running, 1, 0)
  return threadId
}
export function hoard() {
  for (const all = []; ; ) all.push(new Array(1e6).fill(0.5))
}
export const later = async (text) => [await text.length, threadId]
export const quit = () => process.exit()
export const recurse = () => recurse() + 1
export function refuse() {
  throw Object.assign(new Error('No tables.'), { code: 'INVALID_ARGS', details: {} })
}
`
const directory = mkdtempSync(join(tmpdir(), 'parse-aside-'))
function save(name, source) {
  const url = pathToFileURL(join(directory, name))
  writeFileSync(url, source)
  return url.href
}
const moduleUrl = save('parser.mjs', SOURCE)
const parser = { ...(await import(moduleUrl)), moduleUrl }
afterAll(() => rmSync(directory, { recursive: true }))

const [ana, bo] = [{ userId: 'ana' }, { userId: 'bo' }]

const long = 'a'.repeat(2001)

test('an async function is awaited, and bytes and nested values count as long', async () => {
  const [length, thread] = await parseAside(ana, parser, 'later', long)
  expect(length).toBe(2001)
  expect(thread).not.toBe(threadId)
  for (const large of [new Uint8Array(2001), { a: [{ b: long }] }, Array(2001).fill(0)]) {
    expect(await parseAside(ana, parser, 'where', large)).not.toBe(threadId)
  }
})

test('short text is parsed in place, and long text in a thread that is used again', async () => {
  expect(await parseAside(ana, parser, 'where', 'a')).toBe(threadId)
  const seen = []
  for (let count = 0; count < 4; count++) seen.push(await parseAside(ana, parser, 'where', long))
  expect(seen).not.toContain(threadId)
  expect(new Set(seen).size).toBeLessThanOrEqual(2)
})

test("one person's slow text holds up their own next, and no one else's", async () => {
  const flag = new Int32Array(new SharedArrayBuffer(4))
  const order = []
  const held = parseAside(ana, parser, 'waitFor', long, flag).then(() => order.push('held'))
  const next = parseAside(ana, parser, 'where', long).then(() => order.push('ana'))
  await parseAside(bo, parser, 'where', long).then(() => order.push('bo'))
  Atomics.store(flag, 0, 1)
  Atomics.notify(flag, 0)
  await Promise.all([held, next])
  expect(order).toEqual(['bo', 'held', 'ana'])
})

test.each([
  ['refuse', 'No tables.'],
  ['recurse', 'nested too deeply'],
])('%s fails in a thread as it would in place', async (name, message) => {
  await expect(parseAside(ana, parser, name, long)).rejects.toMatchObject({
    code: 'INVALID_ARGS',
    message: expect.stringContaining(message),
  })
})

test('a parser that runs out of memory is refused, and the next call works', async () => {
  await expect(parseAside(ana, parser, 'hoard', long)).rejects.toMatchObject({
    code: 'INVALID_ARGS',
  })
  expect(await parseAside(ana, parser, 'where', long)).not.toBe(threadId)
}, 60_000)

test('a parser that ends its thread fails its call', async () => {
  await expect(parseAside(ana, parser, 'quit', long)).rejects.toThrow('ended its thread')
})

test('a ninth person waits for one of eight threads', async () => {
  const running = new Int32Array(new SharedArrayBuffer(8))
  const calls = [...'123456789'].map((userId) =>
    parseAside({ userId }, parser, 'count', long, running),
  )
  await expect.poll(() => Atomics.load(running, 0), { timeout: 30_000 }).toBeGreaterThanOrEqual(8)
  Atomics.store(running, 1, 1)
  Atomics.notify(running, 1)
  expect(new Set(await Promise.all(calls)).size).toBe(8)
}, 60_000)

test('a plugin that is reloaded runs its new code', async () => {
  for (const version of [1, 2]) {
    const moduleUrl = save('reloaded.mjs', `export const parse = () => ${version}`)
    const loaded = { moduleUrl, parse: () => 0 }
    // Twice, to reach both idle threads.
    expect(await parseAside(ana, loaded, 'parse', long)).toBe(version)
    expect(await parseAside(ana, loaded, 'parse', long)).toBe(version)
  }
})

test('a module that imports what only the server provides is run in place', async () => {
  const moduleUrl = save('hosted.mjs', "import 'provided-by-the-server'")
  expect(await parseAside(ana, { moduleUrl, where: parser.where }, 'where', long)).toBe(threadId)
})
