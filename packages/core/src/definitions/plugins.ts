import type { Integration, ToolContext } from '@workbench/plugin-sdk'
import type { Logo, RegisteredTool, Registry } from '@workbench/registry'
import { type Permit, toolContext } from '../call/call.ts'
import type { Definition } from './definition.ts'
import type { Provider } from './driver.ts'

// Kept beside the context, whose members are fixed.
const permits = new WeakMap<ToolContext, Permit | undefined>()

/** For a built-in tool whose result grants something, as an upload URL does. */
export const permitOf = (ctx: ToolContext) => permits.get(ctx)

export const pluginDefinition = (manifest: Integration, logoFile?: Logo): Definition => ({
  ...manifest,
  id: manifest.name,
  kind: 'plugin',
  owner: 'everyone',
  revision: manifest.version,
  trust: 'operator',
  spec: undefined,
  logoFile,
})

export function pluginProvider(registry: Registry, name: string): Provider<RegisteredTool> {
  // A reload can hand one of its tools' names to another plugin, so the registry is asked each time.
  const list = {
    get tools() {
      return registry.tools(name)
    },
    index: registry.index,
  }
  return {
    tools: () => list,
    tool: (toolName) => registry.tool(toolName),
    async call(tool, args, call) {
      const ctx = toolContext(call.caller.userId, await call.credential())
      permits.set(ctx, call.permit)
      const result = await tool.handler(ctx, args)
      if (!(result instanceof Response)) return result
      throw new Error('The tool returned a Response. It should return `await response.json()`.')
    },
  }
}
