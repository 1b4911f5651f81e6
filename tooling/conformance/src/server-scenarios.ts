import { freePort } from '@workbench/fixtures/http'
import { BIN, startWorkbench } from '@workbench/fixtures/workbench'
import { startKeyShim } from './key-shim.ts'
import { type Results, type Suite, scored, type Version } from './suite.ts'
import { startUpstream } from './upstream/index.ts'
import { allPass, relayKeeps } from './verdict.ts'

const EXPECTED: Record<Version, number> = { '2026-07-28': 37, '2025-11-25': 30 }

/** Checks that cannot pass where workbench speaks for a local server, and why. */
const NOT_SERVED = [
  // workbench asks under keys of its own, and passes on no roots.
  /^sep-2322-(elicitation|list-roots|multiple-inputs)-/,
  // The server behind it speaks 2025-11-25, and has neither this error nor these subscriptions.
  /^sep-2575-(server-rejects-undeclared-capability|missing-capability-|server-sends-.*-on-subscription)/,
  // Nothing is routed by the Mcp-Param headers, so they are not compared with the body.
  /^sep-2243-server-(reject|validate)-/,
  // A session id stands for nothing that could end, and a reply streams only if it must.
  /^server-(session-(delete|terminated)-|sse-streams-functional)/,
]

/** Leaves out those checks, and the scenarios that have no other. */
function without(patterns: RegExp[], results: Results): Results {
  const kept: Results = new Map()
  for (const [scenario, checks] of results) {
    const others = checks.filter(({ id }) => !patterns.some((pattern) => pattern.test(id)))
    if (others.length > 0) kept.set(scenario, others)
  }
  return kept
}

/** Runs the server scenarios against one upstream: directly, through the relay, and as a local server. */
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
    const command = ['--unconfined', '--per-person', '--env', 'WORKBENCH_API_KEY=unused', ...bridge]
    const served = await throughRelay(command, (url) => run('served', url))
    return {
      direct: allPass(direct, scored(version).server, EXPECTED[version]),
      relayed: relayKeeps(direct, relayed),
      served: relayKeeps(without(NOT_SERVED, direct), without(NOT_SERVED, served)),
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
