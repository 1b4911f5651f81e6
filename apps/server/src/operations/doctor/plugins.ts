import { createRegistry, formatProblem, type Registry } from '@workbench/registry'
import type { Settings } from '../../config/settings.ts'
import { loadAllPlugins } from '../../plugins.ts'
import { type Finding, fault, note, ok } from './finding.ts'

export const loadRegistry = async (settings: Settings) =>
  createRegistry(await loadAllPlugins(settings))

export function checkPlugins(registry: Registry): Finding[] {
  const problems = registry.problems.map((problem) =>
    problem.severity === 'error'
      ? fault(`${formatProblem(problem)}\nMend it, or take it out of PLUGINS_DIR.`)
      : note(formatProblem(problem)),
  )
  const loaded = `${registry.integrations().length} load, with ${registry.tools().length} tools.`
  return [ok(loaded), ...problems]
}
