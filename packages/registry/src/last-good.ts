import { type Loaded, type Plugin, pluginWarning } from './plugin.ts'

/**
 * Returns a function that takes each new load and puts the last good version in place of every
 * plugin that an edit broke. A plugin that is gone, with no error, is forgotten.
 */
export function createLastGood(): (loaded: Loaded) => Loaded {
  let serving = new Map<string, { plugin: Plugin; isComplete: boolean }>()

  return (loaded) => {
    const errors = loaded.problems.filter((problem) => problem.severity === 'error')
    const broken = new Set(errors.map((problem) => problem.plugin))
    const problems = [...loaded.problems]
    const plugins = [...loaded.plugins]
    const kept = new Set<Plugin>()

    for (const [name, previous] of serving) {
      const index = plugins.findIndex((plugin) => plugin.integration.name === name)
      // If both versions load with some tool left out, the newer one is used.
      if (!broken.has(name) || (index >= 0 && !previous.isComplete)) continue
      if (index >= 0) plugins[index] = previous.plugin
      else insertInOrder(plugins, previous.plugin)
      if (previous.isComplete) kept.add(previous.plugin)
      const message = 'The last good version stays in use until the errors are mended.'
      problems.push(pluginWarning(previous.plugin, message))
    }

    serving = new Map(
      plugins.map((plugin) => {
        const { name } = plugin.integration
        return [name, { plugin, isComplete: kept.has(plugin) || !broken.has(name) }]
      }),
    )
    return { plugins, problems }
  }
}

/** Order decides who wins a shared tool name, and a broken edit must not change that. */
function insertInOrder(plugins: Plugin[], plugin: Plugin): void {
  const next = plugins.findIndex((other) => other.integration.name > plugin.integration.name)
  plugins.splice(next >= 0 ? next : plugins.length, 0, plugin)
}
