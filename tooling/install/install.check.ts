import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, onTestFinished, test } from 'vitest'
import { connectAgent } from '../fixtures/src/agent.ts'
import { launchChromium } from '../fixtures/src/chromium.ts'
import { freePort } from '../fixtures/src/http.ts'
import { settled, watchPage } from '../fixtures/src/portal.ts'
import { signInPage } from '../fixtures/src/session.ts'
import { createWorkbench } from '../fixtures/src/workbench.ts'
import { clone, env, installGlobally, installLocally, npm, scratch } from './stranger.ts'

const shipped = readdirSync(join(clone, 'plugins')).filter((name) => !name.startsWith('_'))
const { version } = JSON.parse(readFileSync(join(clone, 'package.json'), 'utf8'))
afterAll(() => rmSync(scratch, { recursive: true, force: true }))

async function expectToWork(bin) {
  expect(execFileSync(bin, ['--version'], { env, encoding: 'utf8' })).toBe(`${version}\n`)
  const workbench = await createWorkbench({
    bin,
    plugins: {
      'hello/manifest.ts':
        "export default { name: 'hello', version: '1.0.0', auth: { type: 'none' } }",
      'hello/tools/index.ts': `import { z } from 'zod'
        export const hello = { name: 'hello', integration: 'hello', description: 'Greet.', inputSchema: z.object({}), handler: () => 'hi' }`,
    },
  })
  onTestFinished(workbench.close)
  await workbench.start()

  const agent = await connectAgent(`${workbench.url}/mcp`, await workbench.createKey())
  expect(await agent.run('hello')).toEqual({ result: 'hi' })
  const { integrations } = await agent.call('list_integrations')
  expect(shipped).toHaveLength(16)
  expect(integrations.map(({ name }) => name)).toEqual(expect.arrayContaining(shipped))
  await expectPortal(workbench)

  await workbench.mustRun('plugin', 'new', 'desk', '--auth', 'apikey')
  expect(npm(join(workbench.home, 'desk'), 'test')).toMatch(/pass [1-9]/)
}

async function expectPortal(workbench) {
  const browser = await launchChromium()
  onTestFinished(() => browser.close())
  const page = await browser.newPage()
  const faults = watchPage(page, workbench.url)
  await signInPage(page, workbench)
  await page.goto(`${workbench.url}/integrations`)
  await settled(page)
  for (const name of shipped) await page.locator(`a[href="/integrations/${name}"]`).waitFor()
  expect(faults).toEqual([])
}

function packed() {
  const [{ filename, files }] = JSON.parse(npm(clone, 'pack', '--json'))
  return { tarball: join(clone, filename), files: files.map(({ path }) => path) }
}

describe(`on Node ${process.version}`, () => {
  test('`npm start` serves from a fresh clone', async () => {
    const PORT = String(await freePort())
    const child = spawn('npm', ['start'], {
      cwd: clone,
      env: { ...env, PORT, DATA_DIR: join(scratch, 'data') },
      detached: true,
    })
    const closed = once(child, 'close')
    onTestFinished(async () => {
      if (child.exitCode === null) process.kill(-child.pid, 'SIGTERM')
      await closed
    })
    let output = ''
    await new Promise((resolve, reject) => {
      closed.then(() => reject(new Error(output)))
      for (const stream of [child.stdout, child.stderr]) {
        stream.on('data', (text) => {
          output += text
          if (output.includes('workbench is running at')) resolve()
        })
      }
    })
    expect((await fetch(`http://localhost:${PORT}/readyz`)).status).toBe(200)
  })

  test('the packed package works in an empty project, and installed globally', async () => {
    const { tarball, files } = packed()
    expect(files).toEqual(expect.arrayContaining(['LICENSE', 'dist/THIRD-PARTY-LICENSES.txt']))
    await expectToWork(installLocally(tarball))
    await expectToWork(installGlobally(scratch, 'install', '--global', tarball))
  })

  test('it works from a git URL', () => expectToWork(installLocally(`git+file://${clone}`)))

  test('`npm link` gives a clone the command', () => expectToWork(installGlobally(clone, 'link')))
})
