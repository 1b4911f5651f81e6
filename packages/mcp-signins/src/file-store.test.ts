import { execFile } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { promisify } from 'node:util'
import { expect, onTestFinished, test } from 'vitest'
import { hosted, signIn, signInAtVendor, startProtected, startVendor } from '../test/world.ts'
import { fileStore } from './index.ts'

function place() {
  const directory = mkdtempSync(join(tmpdir(), 'mcp-signins-'))
  onTestFinished(() => rmSync(directory, { recursive: true }))
  const open = () => hosted({ store: fileStore(directory) })
  return { directory, file: join(directory, 'mcp-signins.json'), open }
}

test('keeps a sign-in in one private file, whatever a crash or an editor left', async () => {
  const { url } = await startVendor()
  const { directory, file, open } = place()
  writeFileSync(`${file}.tmp`, 'half', { mode: 0o644 })
  await signInAtVendor(open(), '__proto__', url)
  expect(readdirSync(directory)).toEqual(['mcp-signins.json'])
  expect(statSync(file).mode & 0o777).toBe(0o600)
  writeFileSync(file, `\uFEFF${readFileSync(file, 'utf8').replaceAll('\n', '\r\n')}`)
  expect(await open().token('__proto__')).toBe('access')
})

test.each([
  ['{"signIns": [{"access": "secret', 'it is not JSON'],
  ['', 'it is not JSON'],
  ['{"version": 1, "signIns": [{"id": "a", "value": {}}]}', 'signIns.0.value.url is not valid'],
  ['{"version": 2}', 'version is not valid'],
])('reports %j as damaged, and leaves it', async (text, fault) => {
  const { file, open } = place()
  writeFileSync(file, text)
  const error = {
    code: 'STORE_DAMAGED',
    message: expect.stringContaining(`${file} is damaged (${fault})`),
  }
  await expect(open().token('a')).rejects.toMatchObject(error)
  await expect(open().signOut('a')).rejects.toMatchObject(error)
  expect(readFileSync(file, 'utf8')).toBe(text)
})

test("a dead holder's lease runs out, and is then not its to release", async () => {
  let time = 0
  const { leases } = fileStore(place().directory, { now: () => time })
  const first = await leases.acquire('x', 1000)
  expect(await leases.acquire('x', 1000)).toBeUndefined()
  time = 1000
  const second = await leases.acquire('x', 1000)
  await first.release()
  expect([await first.extend(1000), await second.extend(1000)]).toEqual([false, true])
})

test('three processes refresh once, and lose no write', async () => {
  const { oidc, server, close } = await startProtected()
  onTestFinished(close)
  const { directory, open } = place()
  await signIn(open(), 'notes', server.url)
  const { newest } = fileStore(directory)
  await newest.put('count', '0')

  const args = ['node_modules/jiti/lib/jiti-cli.mjs', 'test/ask-token.ts', directory]
  const cwd = fileURLToPath(new URL('..', import.meta.url))
  const stale = await open().token('notes')
  const run = () => promisify(execFile)(process.execPath, [...args, stale], { cwd })
  const printed = (await Promise.all([run(), run(), run()])).map(({ stdout }) => stdout.trim())
  expect(printed).toEqual(Array(3).fill(oidc.issued.access[1]))
  expect(oidc.counts.refreshGrants).toBe(1)
  expect(await newest.get('count')).toBe('60')
})
