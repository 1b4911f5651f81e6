import { type Actor, CodedError, isCodedError } from '@workbench/common'
import type { Definition, DefinitionEditor, Definitions } from '@workbench/core'
import { catalogName, type ToolChanges } from '@workbench/mcp-client'
import type { Effect } from '@workbench/plugin-sdk'

export interface ToolChangeDeps {
  definitions: Pick<Definitions, 'complete' | 'providerOf' | 'get' | 'require' | 'list'>
  editor: Pick<DefinitionEditor, 'manageable' | 'list'>
  toolChanges: ToolChanges
}

export interface Correction {
  tool: string
  /** Absent to go by the server's annotations again. */
  effect?: Effect
  /** The person as whom the server is asked for its tools. */
  listedFor?: string
}

/** Rejects unless it is an MCP server, remote or local, that the actor manages. */
export async function managedServer(deps: ToolChangeDeps, actor: Actor, name: string) {
  const { definitions, editor } = deps
  const found = await definitions.complete(await editor.manageable(actor, name))
  if (found && definitions.providerOf(found).mcp) return found
  throw new CodedError('INTEGRATION_NOT_FOUND', `${name} is not an MCP server.`)
}

/** A tool's name in the catalogue, from one that was typed with or without `<server>__`. */
export const toolNamed = (server: string, typed: string) =>
  catalogName(server, typed.startsWith(`${server}__`) ? typed.slice(server.length + 2) : typed)

/** `listed` is false when the server could not be asked whether it has the tool. */
export async function correctEffect(
  deps: ToolChangeDeps,
  actor: Actor,
  server: Definition,
  { tool: typed, effect, listedFor }: Correction,
): Promise<{ tool: string; listed: boolean }> {
  const tool = toolNamed(server.name, typed)
  // A misspelt name would leave the real tool as it was, and nobody would know.
  const listed = effect && listedFor ? await isListed(deps, listedFor, server, tool) : undefined
  if (listed === false) {
    throw new CodedError(
      'TOOL_NOT_FOUND',
      `${server.name} lists no tool named ${tool}. Nothing was changed.`,
    )
  }
  await deps.toolChanges.correct(actor, server, tool, effect)
  return { tool, listed: listed === true }
}

async function isListed(deps: ToolChangeDeps, userId: string, server: Definition, tool: string) {
  const { definitions } = deps
  // The definition that is in use has the provider that is in use, and so its running processes.
  const inUse = await definitions.get(userId, server.name)
  const provider = definitions.providerOf(inUse?.revision === server.revision ? inUse : server)
  try {
    return (await provider.tool?.(tool, { userId })) !== undefined
  } catch (error) {
    if (isCodedError(error)) return undefined
    throw error
  }
}
