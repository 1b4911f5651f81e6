import type { IncomingHttpHeaders } from 'node:http'
import { CodedError, isRecord } from '@workbench/common'
import { type Attempt, type Authorize, type Caller, denied, requireAllowed } from '@workbench/core'
import type { Effect } from '@workbench/plugin-sdk'
import { allowsEverything, decide, type Use } from '@workbench/policy'
import { declaredEffect, withEffect } from '../effect.ts'
import { catalogName } from '../tools/remote-tool.ts'
import type { Upstream } from '../upstream.ts'
import {
  exactArguments,
  itemsOf,
  type JsonBody,
  type Message,
  readUnambiguously,
} from './messages.ts'
import type { ToolView } from './rewrite.ts'

/** Methods that keep the conversation going, and neither read nor change the user's data. */
const PLUMBING =
  /^(initialize|ping|server\/discover|logging\/setLevel|subscriptions\/listen|tools\/list|(notifications|tasks)\/.+)$/
const READS = /^(resources|prompts|completion)\//

/** The effect of a tool by the server's own name for it. Nothing if the server does not list it. */
export type EffectOf = (
  userId: string,
  upstream: Upstream,
  tool: string,
) => Promise<Effect | undefined>

export interface Admission {
  /** Given where the reply may list tools, some of which are hidden or corrected. */
  shows?: ToolView
  /** Given if the request holds an approval. */
  attempt?: Attempt
}

interface Request {
  caller: Caller
  method: string
  headers: IncomingHttpHeaders
  body?: JsonBody
}

/** The one place where an agent's policy meets a relayed request. It rejects to refuse. */
export function createGate(effectOf: EffectOf, authorize: Authorize) {
  async function useOf(
    userId: string,
    upstream: Upstream,
    { method, tool }: Message,
  ): Promise<Use | undefined> {
    const integration = upstream.name
    if (method === undefined || PLUMBING.test(method)) return undefined
    if (tool === undefined) {
      // Nothing says what a server's own method does.
      return { integration, tool: method, effect: READS.test(method) ? 'read' : 'destructive' }
    }
    const effect = await effectOf(userId, upstream, tool)
    if (!effect) throw notListed(integration)
    return { integration, tool: catalogName(integration, tool), effect }
  }

  return async (upstream: Upstream, request: Request): Promise<Admission> => {
    const { caller } = request
    const { policy } = caller
    const integration = upstream.name
    requireAllowed(policy, integration)
    if (allowsEverything(policy, integration)) {
      return upstream.effects.size > 0 ? viewFor(upstream, request) : {}
    }

    const messages = readUnambiguously(request.headers, request.body)
    for (const message of messages) {
      const use = await useOf(caller.userId, upstream, message)
      const rule = use ? decide(policy, use) : 'allow'
      if (!use || rule === 'allow') continue
      if (rule === 'deny') throw denied(use)
      // Its approval would be spent even if the rest of the batch were then refused.
      if (messages.length > 1) throw sendAlone(use)
      return authorize(caller, use, { args: exactArguments(message) })
    }
    return viewFor(upstream, request)
  }
}

function viewFor({ name: integration, effects }: Upstream, request: Request): Admission {
  function shows(listed: unknown) {
    const tool = catalogName(integration, String(isRecord(listed) && listed.name))
    const corrected = effects.get(tool)
    const effect = corrected ?? declaredEffect(listed)
    if (decide(request.caller.policy, { integration, tool, effect }) === 'deny') return undefined
    return corrected && isRecord(listed) ? withEffect(listed, corrected) : listed
  }
  const asksForList = (item: unknown) => isRecord(item) && item.method === 'tools/list'
  // A GET can replay the answer to an earlier tools/list.
  return request.method === 'GET' || itemsOf(request.body?.value).some(asksForList) ? { shows } : {}
}

// A name that is not listed could be a server's other spelling of any of its tools.
const notListed = (server: string) =>
  new CodedError(
    'NOT_ALLOWED',
    `${server} lists no such tool, and this agent may call only tools whose effect is known. Choose one from tools/list.`,
  )

const sendAlone = ({ tool }: Use) =>
  new CodedError(
    'NOT_ALLOWED',
    `${tool} needs the user's approval, so send it alone, not in a batch.`,
  )
