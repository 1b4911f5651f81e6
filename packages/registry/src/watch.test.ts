import {
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { watchPlugins } from './index.ts'

function scratch() {
  const root = mkdtempSync(join(tmpdir(), 'watch-'))
  const stop = new AbortController()
  onTestFinished(() => {
    stop.abort()
    rmSync(root, { recursive: true })
  })
  const at = (path) => join(root, path)
  function write(path, text = '') {
    mkdirSync(dirname(at(path)), { recursive: true })
    writeFileSync(at(path), text)
  }
  async function watch() {
    const changes = await watchPlugins(at('plugins'), { signal: stop.signal, intervalMs: 1 })
    const iterator = changes[Symbol.asyncIterator]()
    return async () => (await iterator.next()).value?.map((path) => relative(root, path))
  }
  return { at, write, watch, stop }
}

test('sees a directory that comes later, a swap of like size and time, and a removal', async () => {
  const { at, write, watch } = scratch()
  const next = await watch()
  write('plugins/desk/manifest.ts', 'one')
  write('draft', 'two')
  for (const path of ['plugins/desk/manifest.ts', 'draft']) utimesSync(at(path), 1, 1)
  expect(await next()).toEqual(['plugins/desk/manifest.ts'])

  renameSync(at('draft'), at('plugins/desk/manifest.ts'))
  expect(await next()).toEqual(['plugins/desk/manifest.ts'])

  rmSync(at('plugins'), { recursive: true })
  expect(await next()).toEqual(['plugins/desk/manifest.ts'])
})

test("ignores packages, Git and an editor's files, and no other", async () => {
  const { write, watch } = scratch()
  const next = await watch()
  const ignored = ['node_modules/a/index.js', '.git/index', '.sdk/a.d.ts', '.a.ts.swp', 'a.ts~']
  const seen = ['.env', 'query.graphql', 'tools/lib/a.mjs']
  for (const path of [...ignored, ...seen]) write(`plugins/desk/${path}`)
  expect(await next()).toEqual(seen.map((path) => `plugins/desk/${path}`))
})

test('follows a link, past one that loops and one that leads nowhere', async () => {
  const { at, write, watch } = scratch()
  write('work/desk/manifest.ts')
  mkdirSync(at('plugins'))
  symlinkSync(at('work/desk'), at('plugins/desk'))
  symlinkSync(at('plugins'), at('work/desk/loop'))
  symlinkSync(at('gone'), at('plugins/gone'))
  const next = await watch()
  write('work/desk/manifest.ts', 'edited')
  expect(await next()).toEqual(['plugins/desk/manifest.ts'])
})

test('ends when its signal aborts', async () => {
  const { write, watch, stop } = scratch()
  const waiting = (await watch())()
  write('plugins/desk/manifest.ts')
  stop.abort()
  expect(await waiting).toBeUndefined()
})
