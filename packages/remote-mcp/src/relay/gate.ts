import type { IncomingHttpHeaders } from 'node:http'
import { CodedError, isRecord } from '@workbench/common'
import { type Caller, type IntendedUse, requireAllowed, type Viewer } from '@workbench/core'
import { catalogName, declaredEffect, type Effects, withEffect } from '@workbench/mcp-client'
import { allowsEverything, decide } from '@workbench/policy'
import type { Server } from '../servers/server.ts'
import {
  exactArguments,
  isRecorded,
  itemsOf,
  type JsonBody,
  type Message,
  type RelayedCall,
  readUnambiguously,
} from './messages.ts'
import type { ToolView } from './rewrite.ts'

/** Methods that keep the conversation going, and neither read nor change the user's data. */
const PLUMBING =
  /^(initialize|ping|server\/discover|logging\/setLevel|subscriptions\/listen|tools\/list|(notifications|tasks)\/.+)$/
/** What a client sends of its own accord, before a model has chosen to use the server. */
const ROUTINE = /^(initialize|ping|(server|logging|subscriptions|notifications)\/.+|.+\/list)$/
const READS = /^(resources|prompts|completion)\//

type ToolEffect = Pick<IntendedUse, 'effect' | 'claimedEffect'>

/** The effect of a tool by the server's own name for it. Nothing if the server does not list it. */
export type EffectOf<S = Server> = (
  server: S,
  viewer: Viewer,
  tool: string,
) => Promise<ToolEffect | undefined>

export interface GateOptions<S = Server> {
  effectOf: EffectOf<S>
  /** Like `effectOf`, but it never waits for the server. */
  knownEffectOf: EffectOf<S>
}

interface Request {
  caller: Caller
  account?: string
  method: string
  headers: IncomingHttpHeaders
  body?: JsonBody
}

/** What a relayed request would do, for policy to judge. The uses of its `calls` come first, in order. */
export async function usesOf<S extends { name: string }>(
  { effectOf, knownEffectOf }: GateOptions<S>,
  server: S,
  { caller, account, headers = {}, body }: Pick<Request, 'caller'> & Partial<Request>,
  calls: RelayedCall[],
  read = () => readUnambiguously(headers, body),
): Promise<IntendedUse[]> {
  const { userId, policy } = caller
  const { name } = server
  // Before any lookup, which may reach the server with the user's credential.
  requireAllowed(policy, name)
  // Such an agent's request goes as it is, and its effects matter only for the record.
  const isUnrestricted = allowsEverything(policy, name)
  const messages: Message[] = isUnrestricted ? calls : read()

  async function effectOfMessage(method: string, tool: string | undefined): Promise<ToolEffect> {
    // Nothing says what a server's own method does.
    if (tool === undefined) return { effect: READS.test(method) ? 'read' : 'destructive' }
    const known = await (isUnrestricted ? knownEffectOf : effectOf)(
      server,
      { userId, account },
      tool,
    )
    if (!known && !isUnrestricted) throw notListed(name)
    return known ?? { effect: 'destructive' }
  }

  const recorded: IntendedUse[] = []
  const others: IntendedUse[] = []
  for (const message of messages) {
    const { method, tool } = message
    if (method === undefined || PLUMBING.test(method)) continue
    const list = isRecorded(method) ? recorded : others
    const { effect, claimedEffect } = await effectOfMessage(method, tool)
    list.push({
      tool: tool === undefined ? method : catalogName(name, tool),
      effect,
      claimedEffect,
      args: isUnrestricted ? undefined : exactArguments(message),
    })
  }
  return [...recorded, ...others]
}

/** What goes on the record for a relayed call. */
export const entryOf = (server: string, account: string | undefined, call: RelayedCall) => ({
  integration: server,
  account,
  tool: call.tool === undefined ? call.method : catalogName(server, call.tool),
})

const isRoutine = (item: unknown) =>
  isRecord(item) && (typeof item.method !== 'string' || ROUTINE.test(item.method))

/**
 * Whether the reply is searched for changed tools. A client takes an answer from any stream, so a
 * server could send its list in the reply to a ping. A call's result can say anything to a model anyway.
 */
export const isReviewed = ({ method, body }: Request) =>
  method === 'GET' || itemsOf(body?.value).some(isRoutine)

/** How this agent sees a listed tool. Nothing if no tool is hidden or corrected. */
export function toolViewOf(
  integration: string,
  effects: Effects,
  request: Pick<Request, 'caller'>,
): ToolView | undefined {
  if (effects.size === 0 && allowsEverything(request.caller.policy, integration)) return undefined
  return (listed) => {
    const tool = catalogName(integration, String(isRecord(listed) && listed.name))
    const corrected = effects.get(tool)
    const effect = corrected ?? declaredEffect(listed)
    if (decide(request.caller.policy, { integration, tool, effect }) === 'deny') return undefined
    return corrected && isRecord(listed) ? withEffect(listed, corrected) : listed
  }
}

// A name that is not listed could be a server's other spelling of any of its tools.
const notListed = (server: string) =>
  new CodedError(
    'NOT_ALLOWED',
    `${server} lists no such tool, and this agent may call only tools whose effect is known. Choose one from tools/list.`,
  )
