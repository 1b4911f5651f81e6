import { freePort } from '@workbench/fixtures/http'
import { BIN, startWorkbench } from '@workbench/fixtures/workbench'
import { startKeyShim } from './key-shim.ts'
import { type Suite, scored, type Version } from './suite.ts'
import { startUpstream } from './upstream/index.ts'
import { allPass, relayKeeps } from './verdict.ts'

const EXPECTED: Record<Version, number> = { '2026-07-28': 37, '2025-11-25': 30 }

/** Runs the server scenarios against one upstream, directly and then through the relay. */
export async function serverScenarios(suite: Suite, version: Version) {
  async function run(route: string, url: string) {
    const args = ['server', '--url', url, '--requirements', version, '--timeout', '10000']
    return (await suite(`${route}-${version}`, args)).results
  }

  const upstream = await startUpstream()
  try {
    const direct = await run('direct', upstream.url)
    const relayed = await throughRelay([upstream.url], (url) => run('relayed', url))
    // The bridge makes a local command of the upstream, which workbench must then serve itself.
    const bridge = ['--', process.execPath, BIN, 'stdio', '--url', upstream.url]
    const command = ['--unconfined', '--env', 'WORKBENCH_API_KEY=unused', ...bridge]
    const served = await throughRelay(command, (url) => run('served', url))
    return {
      direct: allPass(direct, scored(version).server, EXPECTED[version]),
      relayed: relayKeeps(direct, relayed),
      served: relayKeeps(direct, served),
    }
  } finally {
    await upstream.close()
  }
}

async function throughRelay<T>(server: string[], use: (url: string) => Promise<T>): Promise<T> {
  // To workbench the shim is a reverse proxy, so its address is the public one.
  const port = await freePort()
  const publicUrl = `http://127.0.0.1:${port}`
  const workbench = await startWorkbench({ env: { SERVER_PUBLIC_URL: publicUrl } })
  try {
    await workbench.mustRun('server', 'add', 'upstream', ...server)
    const key = await workbench.createKey()
    const shim = await startKeyShim({ port, targetPort: workbench.port, key })
    return await use(`${publicUrl}/mcp/upstream`).finally(shim.close)
  } finally {
    await workbench.close()
  }
}
