import {
  type Integration,
  sessionEndOf,
  type ToolContext,
  withFiles,
  withProgress,
} from '@workbench/plugin-sdk'
import type { Logo, RegisteredTool, Registry } from '@workbench/registry'
import { type Call, toolContext } from '../call/call.ts'
import type { Definition } from './definition.ts'
import type { Provider } from './driver.ts'

// Kept beside the context, whose members are fixed.
const calls = new WeakMap<ToolContext, Call>()

/** For a built-in tool that needs more than a plugin gets, such as the call's signal or its permit. */
export const callOf = (ctx: ToolContext) => calls.get(ctx)

/** Opens the call's credential, and gives what a tool's handler takes, with files and progress. */
export async function contextOf(call: Call): Promise<ToolContext> {
  const ctx = withProgress(toolContext(call.caller.userId, await call.credential()), call.progress)
  if (call.files) withFiles(ctx, call.files)
  return ctx
}

/** A handler that finds its session ended is run once more, after a reconnect, where that is safe. */
async function runHandler(call: Call, handler: () => unknown, isRetry = false): Promise<unknown> {
  try {
    return await handler()
  } catch (thrown) {
    const end = sessionEndOf(thrown)
    const recover = end && (await call.credential()).recover
    if (!recover) throw thrown
    await recover({
      isRetry,
      mayRepeat: call.permit?.effect === 'read' || end.safeToRepeat === true,
    })
    return runHandler(call, handler, true)
  }
}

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
      const ctx = await contextOf(call)
      calls.set(ctx, call)
      try {
        const result = await runHandler(call, () => tool.handler(ctx, args))
        if (!(result instanceof Response)) return result
        throw new Error('The tool returned a Response. It should return `await response.json()`.')
      } finally {
        // Only a full garbage collection clears a WeakMap, and until then it would keep the whole call.
        calls.delete(ctx)
      }
    },
  }
}
