import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { findChromium } from './index.ts'

const directory = mkdtempSync(join(tmpdir(), 'guard-test-'))
const program = join(directory, 'google-chrome')
mkdirSync(join(directory, 'chromium'))
writeFileSync(join(directory, 'chromium-browser'), '', { mode: 0o644 })
writeFileSync(program, '', { mode: 0o755 })
afterAll(() => rmSync(directory, { recursive: true }))

test('takes the first program on the search path, past a folder and a plain file', () => {
  expect(findChromium({ path: '', searchPath: `/no/such:${directory}` })).toBe(program)
})

test('takes a given path, and no other in its place', () => {
  expect(findChromium({ path: program })).toBe(program)
  expect(findChromium({ path: `${program}-typo`, searchPath: directory })).toBeUndefined()
})
