import type { Check, Results } from './suite.ts'

/** One line of the report. Any fault fails the command. */
export interface Verdict {
  summary: string
  faults: string[]
}

const isSuccess = ({ status }: Check) => status === 'SUCCESS'
const isFault = ({ status }: Check) => status === 'FAILURE' || status === 'WARNING'
const explain = ({ id, errorMessage, description }: Check) =>
  `${id}: ${errorMessage || description}`

/** A warning counts, and so does a scenario that checked nothing. */
function faultsOf(scenario: string, checks: Check[] = []): string[] {
  const faults = checks.filter(isFault).map((check) => `${scenario}: ${explain(check)}`)
  if (faults.length > 0 || checks.some(isSuccess)) return faults
  return [`${scenario}: no check ran`]
}

/** Each of `scenarios` must pass, and there must be `expected` of them. */
export function allPass(results: Results, scenarios: string[], expected: number): Verdict {
  const byScenario = scenarios.map((name) => faultsOf(name, results.get(name)))
  const passed = byScenario.filter((faults) => faults.length === 0).length
  const checks = scenarios.flatMap((name) => results.get(name) ?? []).filter(isSuccess).length
  const faults = byScenario.flat()
  if (scenarios.length < expected) faults.push(`only ${scenarios.length} scenarios were found`)
  return { summary: `${passed} of ${expected} scenarios, ${checks} checks`, faults }
}

/** Each scenario and each check that passes directly must pass through the relay. */
export function relayKeeps(direct: Results, relayed: Results): Verdict {
  const tally = { scenarios: 0, keptScenarios: 0, checks: 0, keptChecks: 0 }
  const faults: string[] = []

  for (const [scenario, before] of direct) {
    const after = relayed.get(scenario) ?? []
    const lost = lostChecks(before, after)
    const passing = before.filter(isSuccess).length
    tally.checks += passing
    tally.keptChecks += passing - lost.length

    const passesDirectly = faultsOf(scenario, before).length === 0
    const own = new Set(passesDirectly ? faultsOf(scenario, after) : [])
    for (const id of lost) {
      const failed = after.find((check) => check.id === id && !isSuccess(check))
      own.add(`${scenario}: ${failed ? explain(failed) : `${id} did not run`}`)
    }
    if (passesDirectly) tally.scenarios++
    if (passesDirectly && own.size === 0) tally.keptScenarios++
    faults.push(...own)
  }

  const scenarios = `${tally.keptScenarios} of ${tally.scenarios} scenarios`
  const checks = `${tally.keptChecks} of ${tally.checks} checks`
  return { summary: `${scenarios} and ${checks} that pass directly`, faults }
}

/** An id can pass several times in a scenario, and each time counts. */
function lostChecks(before: Check[], after: Check[]): string[] {
  const lost = before.filter(isSuccess).map(({ id }) => id)
  for (const { id } of after.filter(isSuccess)) {
    if (lost.includes(id)) lost.splice(lost.indexOf(id), 1)
  }
  return lost
}
