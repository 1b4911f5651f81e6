import { createRegistry, type Loaded } from '@workbench/registry'
import { loadShippedPlugins } from '../plugins.ts'

/** What the server would make of one plugin in PLUGINS_DIR, beside those that it ships. */
export async function checkPlugin(custom: Loaded) {
  const registry = createRegistry({ shipped: await loadShippedPlugins(), custom })
  const { problems } = registry
  const integration = registry.integrations().find((it) => it === custom.plugins[0]?.integration)
  if (!integration || problems.some(({ severity }) => severity === 'error')) return { problems }
  return { problems, accepted: { integration, tools: registry.tools(integration.name) } }
}
