import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { ROOT } from './libraries.ts'

test.each([
  [[], 'Usage:'],
  [['auth-oauth'], '"auth-oauth" is a library. Name the directory first.'],
  [['@workbench/registry', 'egress'], 'Name the directory first.'],
  [['out', 'auth-oath'], 'There is no library "auth-oath"'],
])('pack:libraries refuses %j', (args, cause) => {
  const line = ['run', '--silent', 'pack:libraries', '--', ...args]
  expect(spawnSync('npm', line, { cwd: ROOT, encoding: 'utf8' })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(cause),
  })
})
