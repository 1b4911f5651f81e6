import { type ConnectionInfo, permits, type Source, type UserIntegration } from '@workbench/core'
import type { Integration } from '@workbench/plugin-sdk'
import type { RegisteredTool, Registry } from '@workbench/registry'
import { showConnection } from './connections.ts'
import { type ContextOptions, createOpenContext } from './context.ts'
import type { CredentialWatch } from './watch.ts'

export interface PluginSourceOptions extends ContextOptions {
  registry: Registry
}

/** The plugins' tools, each run with its user's connection. */
export function pluginSource(options: PluginSourceOptions): Source<RegisteredTool> {
  const { registry, connections } = options
  const openContext = createOpenContext(options)

  function summaryOf(manifest: Integration, all: ConnectionInfo[]): UserIntegration {
    const { name, version, auth, description, displayName = name, categories = [] } = manifest
    const accounts = all.filter(({ integration }) => integration === name).map(showConnection)
    const connected = auth.type === 'none' || accounts.some(({ status }) => status === 'connected')
    const hasLogo = registry.logo(name) !== undefined
    return {
      name,
      version,
      displayName,
      description,
      categories,
      hasLogo,
      auth,
      connected,
      accounts,
    }
  }

  return {
    async integrations(userId) {
      const all = await connections.list(userId)
      return registry.integrations().map((manifest) => summaryOf(manifest, all))
    },
    async integration(userId, name) {
      const manifest = registry.integration(name)
      return manifest && summaryOf(manifest, await connections.list(userId))
    },
    tools: (_, integration) => registry.tools(integration),
    indexes: () => [registry.index()],
    tool: (_, name) => registry.tool(name),

    async run(tool, args, call) {
      const { attempt, permit } = call
      attempt?.preparing()
      let watch: CredentialWatch | undefined
      const opened = await openContext(tool.integration, call, (it) => {
        watch = it
      })
      const ctx = attempt ? { ...opened, http: attempt.watch(opened.http) } : opened
      permits.set(ctx, permit)
      attempt?.sending()
      let result: unknown
      try {
        result = await tool.handler(ctx, args)
      } catch (error) {
        await watch?.settle(error)
        throw error
      }
      await watch?.settle()
      if (!(result instanceof Response)) return result
      throw new Error('The tool returned a Response. It should return `await response.json()`.')
    },
  }
}
