import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { homedir, tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { readEnvFile } from './env-file.ts'
import { parseSettings } from './settings.ts'

const dir = mkdtempSync(join(tmpdir(), 'settings-'))
afterAll(() => rmSync(dir, { recursive: true }))

function read(contents) {
  writeFileSync(join(dir, '.env'), contents)
  return readEnvFile(join(dir, '.env'))
}

test('needs no setting', () => {
  expect(parseSettings({})).toMatchObject({
    HOST: '127.0.0.1',
    PORT: 4747,
    DATABASE_URL: join(homedir(), '.workbench/workbench.db'),
    PLUGINS_DIR: join(homedir(), '.workbench/plugins'),
  })
})

test('the environment wins over the file, unless it is blank', () => {
  expect(parseSettings({ PORT: '1', HOST: '::1' }, { PORT: '2', HOST: ' ' })).toMatchObject({
    PORT: 2,
    HOST: '::1',
  })
})

test.each([
  ['PORT', '80a'],
  ['PORT', '70000'],
  ['SERVER_PUBLIC_URL', 'example.com'],
  ['SERVER_PUBLIC_URL', 'https://example.com/workbench'],
  ['DATABASE_URL', 'mysql://me:hunter2@db/x'],
  ['ENCRYPTION_KEY', 'hunter2'],
  ['OWNER_EMAIL', 'me'],
  ['EGRESS_ALLOW_HOSTS', '10.0.0.0/99'],
])('names %s when it is %s, and repeats no secret', (name, value) => {
  expect(() => parseSettings({ [name]: value })).toThrow(new RegExp(`^${name}: (?!.*hunter2)`))
})

test.each([
  'PORT=1\nHOST=a',
  '\ufeffPORT=1\r\nHOST=a\r\n',
  'PORT=1\rHOST=a\r',
  '# ports\n  export PORT = 1 # why\n\nHOST="a"\n',
  "PORT='1'\t\nHOST=a  ",
])('reads %j', (text) => {
  expect(read(text)).toEqual({ PORT: '1', HOST: 'a' })
})

test('reads a quoted value of several lines, and one with a #', () => {
  expect(read('A="one\ntwo"\nB="p#ss"')).toEqual({ A: 'one\ntwo', B: 'p#ss' })
})

test.each([
  ['HOST=a\nPORT 1', 'line 2: expected NAME=value'],
  ['A=p#ss', 'line 1: the # in A'],
  ['A=“a”', 'curly quotes'],
  ['A="a', 'not closed'],
  [Buffer.from('\ufeffPORT=1', 'utf16le'), 'UTF-8'],
])('explains %j', (text, message) => {
  expect(() => read(text)).toThrow(message)
})
