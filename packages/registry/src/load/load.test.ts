import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { fileURLToPath } from 'node:url'
import { afterAll, expect, test } from 'vitest'
import { createRegistry, loadPlugin, loadPlugins } from '../index.ts'

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'registry-')))
afterAll(() => rmSync(scratch, { recursive: true }))

function write(files, root = mkdtempSync(join(scratch, 'plugins '))) {
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, file)), { recursive: true })
    writeFileSync(join(root, file), content)
  }
  return root
}

const manifest = (name, rest = '') =>
  `export default { name: '${name}', version: '1', auth: { type: 'none' }, ${rest} }`
const tool = (name, result = '1') => `import { z } from 'zod'
export const it = { name: '${name}', description: 'A tool.', handler: () => ${result},
  inputSchema: z.object({ id: z.string().describe('The id') }) }`
const good = { 'good/manifest.ts': manifest('good'), 'good/tools/index.ts': tool('good_get') }
const run = (loaded) => loaded.plugins[0].tools[0].handler()

test('loads a bare directory as people write and save it', async () => {
  const root = write({
    'desk/manifest.ts': `\uFEFFimport { defineIntegration, type Integration } from '@workbench/plugin-sdk'\r
      const it: Integration = { name: 'desk', version: '1', auth: { type: 'none' }, logo: 'logo.svg' }\r
      export default defineIntegration(it)`,
    'desk/logo.svg': '<svg/>',
    'desk/tools/index.ts': `export * from './get'\nexport { it as other } from './other.js'`,
    'desk/tools/other.ts': tool('desk_other').replace('{ z }', 'z'),
    'desk/tools/get.ts': `import data from '../data.json'
      import { parts } from '../lib'
      ${tool('desk_get', '[data.n, parts]')}`,
    'desk/data.json': '\uFEFF{"n":7}',
    'desk/lib/index.mjs': `import { basename } from 'node:path'
      export const parts = [await Promise.resolve(basename(import.meta.url))]
      for await (const n of [1]) parts.push(n)
      outer: for (const n of [1]) { parts.push(await
        n + 1); continue outer }
      try { await Promise.reject(3) } catch (n) { parts.push(n) }
      parts.push((await import('./late.mjs')).default)`,
    'desk/lib/late.mjs': 'export default 4',
    'README.md': '',
    '.git/config': '',
    '__MACOSX/x': '',
  })
  const custom = await loadPlugins(relative(process.cwd(), root))
  expect(custom.problems).toEqual([])
  const registry = createRegistry({ custom })
  expect(
    registry
      .tools()
      .map((it) => it.name)
      .sort(),
  ).toEqual(['desk_get', 'desk_other'])
  expect(registry.tool('desk_get').handler()).toEqual([7, ['index.mjs', 1, 2, 3, 4]])
  expect(registry.logo('desk')).toEqual({ type: 'image/svg+xml', bytes: Buffer.from('<svg/>') })
})

test('a zod above a plugin is its own, unless its package.json does without one', async () => {
  const packages = { bare: undefined, asks: '{"dependencies":{"zod":"3"}}', without: '{}' }
  const root = write({ 'node_modules/zod/index.js': "throw new Error('The zod above')" })
  for (const [name, json] of Object.entries(packages)) {
    const files = { 'manifest.ts': manifest(name), 'tools/index.ts': tool(`${name}_get`) }
    write({ ...files, ...(json && { 'package.json': json }) }, join(root, name))
  }
  const { plugins, problems } = await loadPlugins(root)
  expect(plugins.map(({ integration }) => integration.name)).toEqual(['without'])
  expect(problems).toMatchObject([
    { plugin: 'asks', message: expect.stringContaining('The zod above') },
    { plugin: 'bare', message: expect.stringContaining('The zod above') },
  ])
})

test("a plugin's own zod wins, from ES modules and from CommonJS", async () => {
  const root = write({
    'old/manifest.js': manifest('old').replace('export default', 'module.exports ='),
    'old/tools/index.js': `module.exports = require('./get')`,
    'old/tools/get.js': tool('old_get'),
    ...good,
    'new/manifest.ts': manifest('new'),
    'new/tools/index.ts': tool('new_get'),
  })
  const zod3 = realpathSync(fileURLToPath(new URL('../../node_modules/zod3', import.meta.url)))
  for (const name of ['old', 'new']) {
    cpSync(zod3, join(root, name, 'node_modules/zod'), { recursive: true })
  }
  const custom = await loadPlugins(root)
  expect(custom.problems).toEqual([])
  expect(custom.plugins.map((it) => '_zod' in it.tools[0].inputSchema)).toEqual([
    true,
    false,
    false,
  ])
  expect(createRegistry({ custom }).tool('old_get').schema().properties).toEqual({
    id: { type: 'string', description: 'The id' },
  })
})

test.each(['ts', 'js', 'mjs'])('loading again sees an edited .%s file', async (extension) => {
  const root = write({
    'desk/package.json': '{"type":"module"}',
    [`desk/manifest.${extension}`]: manifest('desk'),
    [`desk/tools/index.${extension}`]: `import { n } from './n.${extension}'\n${tool('get', 'n')}`,
  })
  for (const n of [1, 2]) {
    write({ [`desk/tools/n.${extension}`]: `export const n = ${n}` }, root)
    expect(run(await loadPlugin(join(root, 'desk')))).toBe(n)
  }
})

const SLOW = /did not finish loading within 500 ms/

const FAULTS = [
  ['throws', '\nthrow new Error("no config")', /^Line 2: no config/],
  ['throws a string', 'throw "plain"', /plain/],
  ['has a syntax error', '\n\nexport const = 1', /Syntax error on line 3/],
  ['imports a missing file', 'import "./gone"', /Cannot find module '\.\/gone'$/],
  ['imports a missing package', 'import "not-installed"', /not-installed/],
  ['exits', 'process.exit(3)', /process\.exit\(3\)/],
  ['exits from a timer', 'await new Promise(() => setTimeout(() => process.exit(3)))', /exit\(3\)/],
  ['throws from a timer', 'await new Promise(() => setTimeout(() => null.x))', /^Line 1: .*null/],
  ['leaves a rejection', 'Promise.reject(new Error("floating"))', /floating/],
  ['awaits for ever', 'await new Promise(() => setTimeout(() => {}, 5000))', SLOW],
  ['spins', 'import "node:fs"\nwhile (true) {}', SLOW],
  ['spins after an await', 'await (async () => { await 0; for (;;); })()', SLOW],
  ['starves the event loop', 'await (async () => { while (true) await 0 })()', SLOW],
  ['spins in a timer', 'await new Promise(() => setTimeout(() => { for (;;); }))', SLOW],
  [
    'spins outside any loop',
    'import "node:fs"; await 0; /(a+)+$/.test("a".repeat(60) + "!")',
    SLOW,
  ],
]

// Only a file that never ends may meet the limit, however busy the machine is.
test.each([
  ['fails', 20_000, FAULTS.filter(([, , message]) => message !== SLOW)],
  ['never ends', 500, FAULTS.filter(([, , message]) => message === SLOW)],
])(
  'reports each file that %s, and loads the rest',
  async (_, timeout, faults) => {
    const root = write({ 'z/manifest.ts': manifest('z'), 'z/tools/index.ts': tool('z_get') })
    const expected = faults.map(([what, code, message]) => {
      const plugin = what.replaceAll(' ', '-')
      const files = {
        'manifest.ts': manifest(plugin),
        'tools/index.ts': `import './fine'\nexport * from './fault.mjs'`,
        'tools/fine.ts': 'export {}',
        'tools/fault.mjs': code,
      }
      const file = join(write(files, join(root, plugin)), 'tools/fault.mjs')
      const unguarded = spawnSync(process.execPath, [file], { timeout, killSignal: 'SIGKILL' })
      expect(unguarded.status, what).not.toBe(0)
      return { severity: 'error', plugin, file, message: expect.stringMatching(message) }
    })

    const { plugins, problems } = await loadPlugins(root, { timeoutMs: timeout })
    expect(problems).toEqual(expected.sort((a, b) => (a.plugin < b.plugin ? -1 : 1)))
    expect(plugins.map((it) => it.integration.name)).toEqual(['z'])
  },
  180_000,
)

test('code that fails its trial never runs in this thread', async () => {
  const marks = 'globalThis.ranHere = true\n'
  const root = write({ 'desk/manifest.ts': `${marks}throw new Error('no')` })
  expect((await loadPlugins(root)).plugins).toEqual([])
  expect(globalThis.ranHere).toBeUndefined()
  write({ 'desk/manifest.ts': marks + manifest('desk') }, root)
  expect((await loadPlugins(root)).plugins).toHaveLength(1)
  expect(globalThis.ranHere).toBe(true)
  delete globalThis.ranHere
})

test("a plugin is not blamed for an earlier one's timer", async () => {
  const root = write({
    'a/manifest.ts': `import { isMainThread } from 'node:worker_threads'
      if (!isMainThread) setInterval(() => { if (globalThis.isNextLoading) process.exit(1) }, 1)
      ${manifest('a')}`,
    'b/manifest.ts': `import { isMainThread } from 'node:worker_threads'
      if (!isMainThread) globalThis.isNextLoading = true
      await new Promise((resolve) => setTimeout(resolve, 50))
      ${manifest('b')}`,
  })
  const { plugins } = await loadPlugins(root)
  expect(plugins.map((it) => it.integration.name)).toEqual(['a', 'b'])
})

test("what a plugin posts to its parent thread is not taken for the trial's report", async () => {
  const root = write({
    'desk/manifest.ts': `import { parentPort } from 'node:worker_threads'
      for (const message of [null, { type: 'done' }]) parentPort?.postMessage(message)
      ${manifest('desk')}`,
  })
  expect((await loadPlugins(root)).plugins).toHaveLength(1)
})

test('a port that a plugin took in its trial is free for the real load', async () => {
  const root = write({
    'desk/manifest.ts': manifest('desk'),
    'desk/tools/index.ts': `import { once } from 'node:events'
      import { existsSync, readFileSync, writeFileSync } from 'node:fs'
      import { createServer } from 'node:net'
      const file = __dirname + '/port'
      const port = existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0
      const server = createServer().listen(port, '127.0.0.1')
      await once(server, 'listening')
      writeFileSync(file, String(server.address().port))
      ${tool('get', '(server.close(), port)')}`,
  })
  expect(run(await loadPlugins(root))).toBeGreaterThan(0)
})

test('takes plain JSON Schema, and leaves out a tool whose schema is not valid', async () => {
  const plain = (name, type) => `export const ${name} = { name: '${name}', description: 'A tool.',
    handler() {}, inputSchema: { type: 'object', properties: { id: { type: '${type}' } } } }\n`
  const root = write({
    'desk/manifest.ts': manifest('desk'),
    'desk/tools/index.ts': plain('good', 'string') + plain('bad', 'text'),
  })
  const registry = createRegistry({ custom: await loadPlugins(root) })
  expect(registry.tools().map((it) => it.name)).toEqual(['good'])
  await expect(registry.tool('good').parse({ id: 1 })).rejects.toThrow('id: must be string')
  expect(registry.problems).toMatchObject([
    {
      severity: 'error',
      field: 'bad.inputSchema',
      message: expect.stringContaining('properties.id.type'),
    },
  ])
})

test('the time limit ends with the load', async () => {
  const root = write({
    'desk/manifest.ts': manifest('desk'),
    'desk/tools/index.ts': tool(
      'get',
      '{ const end = Date.now() + 600; while (Date.now() < end); return import("./late") }',
    ),
    'desk/tools/late.ts': 'export const n = 5',
  })
  expect((await run(await loadPlugin(join(root, 'desk'), { timeoutMs: 500 }))).n).toBe(5)
})

test('cycles load, and calls that race to import a file each get all of it', async () => {
  const root = write({
    'desk/manifest.ts': manifest('desk'),
    'desk/tools/index.ts': tool('get', 'import("./a").then((a) => a.total())'),
    'desk/tools/a.ts':
      'import { b } from "./b"\nexport const a = await 1\nexport const total = () => b()',
    'desk/tools/b.ts': 'import { a } from "./a"\nexport const b = () => a + 2',
  })
  const loaded = await loadPlugin(join(root, 'desk'))
  expect(await Promise.all([run(loaded), run(loaded)])).toEqual([3, 3])
})

test('reports faults of layout by file and field', async () => {
  const root = write({
    'empty/notes.txt': '',
    'invalid/manifest.ts': manifest('invalid', 'version: 1'),
    'logo/manifest.ts': manifest('logo', 'logo: "gone.png"'),
    'named/manifest.ts': 'export const manifest = {}',
    'renamed/manifest.ts': manifest('other'),
  })
  const { plugins, problems } = await loadPlugins(root)
  expect(plugins.map((it) => it.integration.name)).toEqual(['logo'])
  expect(problems.map((it) => [it.severity, relative(root, it.file), it.field])).toEqual([
    ['error', 'empty', undefined],
    ['error', 'invalid/manifest.ts', 'version'],
    ['warning', 'logo/tools', undefined],
    ['warning', 'logo/manifest.ts', 'logo'],
    ['error', 'named/manifest.ts', undefined],
    ['error', 'renamed/manifest.ts', 'name'],
  ])
  expect(await loadPlugins(join(root, 'missing'))).toEqual({ plugins: [], problems: [] })
  const { problems: tooDeep } = await loadPlugins(join(root, 'logo'))
  expect(tooDeep[0].message).toMatch(/This directory is a plugin/)
})

test('precompiled plugins are imported as built', async () => {
  const root = write({
    'package.json': '{"type":"module"}',
    'desk/manifest.ts': 'throw new Error("the source")',
    'desk/manifest.js': manifest('desk'),
    'desk/tools/index.js': tool('get', '9').replace(
      "'zod'",
      JSON.stringify(
        realpathSync(fileURLToPath(new URL('../../node_modules/zod/index.js', import.meta.url))),
      ),
    ),
  })
  expect(run(await loadPlugins(root, { precompiled: true }))).toBe(9)
})
