import { mkdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { freePort } from '@workbench/fixtures/http'
import { answers, createSandbox } from './sandbox.ts'

const LAB = [
  '--ServerApp.default_url=/lab',
  '--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate',
  '--LabApp.news_url=None',
  '--LabApp.extension_manager=readonly',
]

/** A new Jupyter Server on loopback, with JupyterLab, which serves the folder `root`. */
export async function startJupyter() {
  const sandbox = await createSandbox()
  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const token = 'c41f7d0b9e6a48d2b35a70f1'
  const root = join(sandbox.home, 'notebooks')
  const secretFile = join(sandbox.home, 'cookie-secret')
  mkdirSync(root)

  async function start() {
    const server = sandbox.start('jupyter-server', [
      '--allow-root',
      '--ip=127.0.0.1',
      `--port=${port}`,
      '--ServerApp.port_retries=0',
      `--ServerApp.root_dir=${root}`,
      `--ServerApp.cookie_secret_file=${secretFile}`,
      `--IdentityProvider.token=${token}`,
      ...LAB,
    ])
    await server.until(() => answers(url))
    return server
  }
  let server = await start()

  return {
    url,
    token,
    root,
    /** A session is a signed cookie, so only a restart with another secret ends it. */
    async endSessions() {
      await server.stop()
      rmSync(secretFile)
      server = await start()
    },
    close: sandbox.close,
  }
}
