import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { hasChromium } from '@workbench/fixtures/chromium'
import { freePort } from '@workbench/fixtures/http'
import { createWorkbench } from '@workbench/fixtures/workbench'
import { expect, onTestFinished, test } from 'vitest'

async function setUp(options) {
  const workbench = await createWorkbench(options)
  onTestFinished(workbench.close)
  return workbench
}

test.runIf(hasChromium())('passes a fresh machine, and creates no data', async () => {
  const workbench = await setUp({ env: { GITHUB_CLIENT_ID: 'a', GITHUB_CLIENT_SECRET: 'hunter2' } })
  writeFileSync(join(workbench.home, '.env'), 'PROT=1\nno_proxy=a\n')
  const said = await workbench.mustRun('doctor')
  expect(said).toContain('.env sets PROT, which is no setting')
  expect(said).toContain(`Node: Version ${process.versions.node}`)
  expect(said).toMatch(/Chromium: .* starts/)
  expect(said).toContain(`${workbench.url}/api/auth/plugin/github/callback`)
  expect(said).not.toContain('hunter2')
  expect(existsSync(workbench.dataDir)).toBe(false)
})

test('reports each fault with its cure, and changes nothing', async () => {
  const workbench = await setUp({
    env: { CHROMIUM_PATH: process.execPath, SLACK_CLIENT_SECRET: 'hunter2' },
    plugins: { 'bad/manifest.ts': 'export default { name: "bad" }' },
  })
  await workbench.mustRun('login-link', 'owner@localhost')
  const [database, keyFile] = ['workbench.db', 'encryption.key'].map((name) =>
    join(workbench.dataDir, name),
  )
  writeFileSync(keyFile, 'ab'.repeat(32))
  const before = readFileSync(database)

  const { code, stdout } = await workbench.cli('doctor')
  expect(code).toBe(1)
  expect(stdout).toMatch(/^ok +Database/m)
  expect(stdout).toMatch(/^fault +Key: .*another encryption key.*Restore that key/m)
  expect(stdout).toMatch(/^fault +Chromium: .*did not start.*\n.*set CHROMIUM_PATH/m)
  expect(stdout).toMatch(/^fault +Plugins: .*manifest\.ts/m)
  expect(stdout).toMatch(/^fault +OAuth apps: .*Set SLACK_CLIENT_ID too/m)
  expect(readFileSync(database).equals(before)).toBe(true)

  rmSync(keyFile)
  expect((await workbench.cli('doctor')).stdout).toMatch(/^fault +Key: .*Restore that file/m)
  expect(readdirSync(workbench.dataDir)).not.toContain('encryption.key')
})

test.runIf(process.platform === 'linux')('says how to get bubblewrap, as advice', async () => {
  const workbench = await setUp({ env: { PATH: '/none' } })
  expect(await workbench.mustRun('doctor')).toMatch(/^note +bubblewrap: .*install bubblewrap/m)
})

test('names a bad setting and a database that is down, but no password', async () => {
  const down = `postgres://ann:hunter2@127.0.0.1:${await freePort()}/x`
  const cases = [
    [{ https_proxy: 'socks5://ann:hunter2@127.0.0.1' }, /^fault +Settings: HTTPS_PROXY/m],
    [{ DATABASE_URL: down, ENCRYPTION_KEY: 'ab'.repeat(32) }, /^fault +Database: .*ECONNREFUSED/m],
  ]
  for (const [env, line] of cases) {
    const workbench = await setUp({ env: { CHROMIUM_PATH: '/none', ...env } })
    const { code, stdout, stderr } = await workbench.cli('doctor')
    expect([code, stdout]).toEqual([1, expect.stringMatching(line)])
    expect(stdout + stderr).not.toContain('hunter2')
  }
})
