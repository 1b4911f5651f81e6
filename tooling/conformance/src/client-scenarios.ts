import { type Results, type Suite, scored, type Version } from './suite.ts'
import { allPass, type Verdict } from './verdict.ts'

const EXPECTED: Record<Version, number> = { '2026-07-28': 25, '2025-11-25': 14 }
/** Relative, since the suite splits the command at spaces. */
const AGENT = 'node node_modules/jiti/lib/jiti-cli.mjs src/agent.ts'
const WORKERS = 2

export async function clientScenarios(suite: Suite, version: Version): Promise<Verdict> {
  const scenarios = scored(version).client.filter((name) => name.startsWith('auth/'))
  const results: Results = new Map()
  const queue = scenarios.values()

  async function work() {
    for (const scenario of queue) {
      const flags = ['--command', AGENT, '--scenario', scenario, '--spec-version', version]
      const run = await suite(`client-${version}/${scenario}`, ['client', ...flags])
      const checks = run.results.get(scenario) ?? []
      // The suite also fails a client that crashes or hangs, which no check records.
      if (!run.ok)
        checks.push({ id: 'exit', status: 'FAILURE', description: 'the suite failed it' })
      results.set(scenario, checks)
    }
  }
  await Promise.all(Array.from({ length: WORKERS }, work))
  return allPass(results, scenarios, EXPECTED[version])
}
