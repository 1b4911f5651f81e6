import { createWorkbench, writeFiles } from '@workbench/fixtures/workbench'
import { afterAll, expect, test } from 'vitest'

const workbench = await createWorkbench()
afterAll(() => workbench.close())

const tool = (name, rest = 'handler: () => 1') =>
  `{ name: '${name}', description: 'Do it.', inputSchema: z.object({}), ${rest} }`
const file = (source) => `import { z } from 'zod'\n${source}`

function check(name, { index = '', manifest = '', auth = { type: 'none' }, more }) {
  writeFiles(workbench.pluginsDir, {
    [`${name}/manifest.ts`]: `export default { name: '${name}', version: '1.0.0', auth: ${JSON.stringify(auth)}, ${manifest} }`,
    [`${name}/tools/index.ts`]: file(`export const good = ${tool('good')}\n${index}`),
    ...(more && { [`${name}/tools/more.ts`]: file(more) }),
  })
  return workbench.cli('plugin', 'check', `plugins/${name}`)
}

test('a plugin that loads whole passes, with helpers and a tool that lacks a description', async () => {
  const index = `export const bare = { name: 'bare', inputSchema: z.object({}), handler: () => 1 }
    export const settings = { name: 'Desk', description: 'A desk.' }
    export * from './more'`
  expect(
    await check('whole', { index, more: `export const more = ${tool('more')}` }),
  ).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('more'),
  })
})

const BAD_SESSION = {
  type: 'cookie',
  loginUrl: 'https://desk.example.com/login',
  targetDomain: 'desk.example.com',
  session: { dead: { content: 'id="login"' } },
  csrf: [{ from: { meta: 'csrf-token' }, header: 'X-CSRF-Token' }],
  storageToken: { key: 'auth', header: 'Cookie' },
}

test("the check names each fault in a cookie sign-in's fields", async () => {
  const { code, stderr } = await check('session', { auth: BAD_SESSION })
  expect(code).toBe(1)
  expect(stderr).toMatch(/auth\.session\.probe.*needs a probe/)
  expect(stderr).toMatch(/auth\.csrf\[0\]\.from\.page.*a page that holds the token/)
  expect(stderr).toMatch(/auth\.storageToken\.header.*has another job/)
})

test.each([
  ['misspelt', { index: `export const b = ${tool('b', 'handle: () => 1')}` }, 'b.handler'],
  [
    'foreign',
    { index: `export const b = { name: 'b', description: 'B.', parameters: {}, execute() {} }` },
    'b.handler',
  ],
  ['nested', { index: `export default { b: ${tool('b')} }` }, 'inside an object'],
  ['twice', { index: `export const b = ${tool('good')}` }, 'replaces the one'],
  ['unexported', { more: `export const b = ${tool('b')}` }, '"b" is left out'],
  [
    'hidden',
    { index: `export * from './more'`, more: `export const good = ${tool('b')}` },
    '"b" is left out',
  ],
  ['ignored', { manifest: `prxy: {}, logo: 'none.svg'` }, 'prxy'],
])('the check fails for the plugin %s', async (name, parts, cause) => {
  expect(await check(name, parts)).toEqual({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining(cause),
  })
})
