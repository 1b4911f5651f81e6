import { type Actor, CodedError, isCodedError } from '@workbench/common'
import { catalogName } from '@workbench/mcp-client'
import type { Effect } from '@workbench/plugin-sdk'
import type { Server } from '@workbench/remote-mcp'
import type { Remote } from './service.ts'

export interface Correction {
  server: string
  /** With or without `<server>__`. */
  tool: string
  /** Absent to go by the server's annotations again. */
  effect?: Effect
  /** The person as whom the server is asked for its tools. */
  listedFor?: string
}

/** `listed` is false when the server could not be asked whether it has the tool. */
export async function correctEffect(
  remote: Remote,
  actor: Actor,
  { server: given, tool: typed, effect, listedFor }: Correction,
): Promise<{ tool: string; listed: boolean }> {
  const server = await remote.servers.manageable(actor, given)
  const { name } = server
  const tool = catalogName(
    name,
    typed.startsWith(`${name}__`) ? typed.slice(name.length + 2) : typed,
  )

  // A misspelt name would leave the real tool as it was, and nobody would know.
  const listed = effect && listedFor ? await isListed(remote, listedFor, server, tool) : undefined
  if (listed === false) {
    throw new CodedError(
      'TOOL_NOT_FOUND',
      `${name} lists no tool named ${tool}. Nothing was changed.`,
    )
  }
  await remote.setEffect(actor, server, tool, effect)
  return { tool, listed: listed === true }
}

async function isListed({ tools }: Remote, userId: string, server: Server, tool: string) {
  try {
    return (await tools.providerOf(server).tool?.(tool, { userId })) !== undefined
  } catch (error) {
    if (isCodedError(error)) return undefined
    throw error
  }
}
