import { formatProblem, type Registry } from '@workbench/registry'
import { type Finding, fault, note, ok } from './finding.ts'

export function checkPlugins(registry: Registry): Finding[] {
  const problems = registry.problems.map((problem) =>
    problem.severity === 'error'
      ? fault(`${formatProblem(problem)}\nMend it, or take it out of PLUGINS_DIR.`)
      : note(formatProblem(problem)),
  )
  const loaded = `${registry.integrations().length} load, with ${registry.tools().length} tools.`
  return [ok(loaded), ...problems]
}
