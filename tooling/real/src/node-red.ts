import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '@workbench/fixtures/http'
import { answers, createSandbox } from './sandbox.ts'

const user = { name: 'ada', password: 'ada-correct-horse-battery' }
/** The password, by bcrypt at its lowest cost. */
const HASH = '$2b$04$19Qlr.870mLwU8K4NHMgdOHV/R0bTuf8IAsg5zCGosdyszGm5spvm'
const FLOWS = [{ id: 'f1a2b3c4d5e6f708', type: 'tab', label: 'Orders' }]

/** A new Node-RED on loopback, with one user and one empty flow. */
export async function startNodeRed() {
  const sandbox = await createSandbox()
  const { home } = sandbox
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const [settingsFile, flowFile] = [join(home, 'settings.js'), join(home, 'flows.json')]
  const settings = {
    uiHost: '127.0.0.1',
    uiPort: port,
    flowFile,
    credentialSecret: false,
    adminAuth: {
      type: 'credentials',
      users: [{ username: user.name, password: HASH, permissions: '*' }],
    },
    telemetry: { enabled: false },
    editorTheme: { tours: false, palette: { catalogues: [] } },
  }
  writeFileSync(settingsFile, `module.exports = ${JSON.stringify(settings)}`)
  writeFileSync(flowFile, JSON.stringify(FLOWS))

  async function start() {
    const server = sandbox.start('node-red', ['--no-telemetry', '-u', home, '-s', settingsFile])
    await server.until(() => answers(url))
    return server
  }
  let server = await start()

  return {
    url,
    user,
    home,
    /** What is deployed, past Node-RED. */
    flows: (): Record<string, unknown>[] => JSON.parse(readFileSync(flowFile, 'utf8')),
    /** It keeps its tokens in memory as well as in a file, so it is restarted. */
    async endSessions() {
      await server.stop()
      for (const name of ['.sessions.json', '.sessions.json.backup']) {
        rmSync(join(home, name), { force: true })
      }
      server = await start()
    },
    close: sandbox.close,
  }
}
