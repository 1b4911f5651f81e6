import { validateManifest } from '@workbench/plugin-sdk'
import { collectTools, type ToolExports } from './collect-tools.ts'
import { attachOrigins, findOrigins } from './hosts/origins.ts'
import { type Loaded, locate } from './plugin.ts'

/** A plugin that is already in memory, held to the same rules as one on disk. */
export function pluginFromValues(values: {
  manifest: unknown
  tools: ToolExports
  source: string
}): Loaded {
  const { source } = values
  const { integration, problems } = validateManifest(values.manifest)
  if (!integration) return { plugins: [], problems: locate(problems, source, source) }

  const { tools, handlers, problems: toolProblems } = collectTools(values.tools, integration.name)
  // There are no files, so the text of its functions is all the code that can be read.
  const inManifest = [...Object.values(integration.auth), integration.proxy?.baseUrl]
  const functions = [...handlers, ...inManifest].filter((it) => typeof it === 'function')
  problems.push(...attachOrigins(integration, (it) => findOrigins(it, functions.map(String))))
  return {
    plugins: [{ integration, tools, source }],
    problems: locate([...problems, ...toolProblems], integration.name, source),
  }
}
