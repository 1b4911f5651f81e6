import type { ToolContext } from '@workbench/plugin-sdk'
import type { Use } from '@workbench/policy'

/** On what terms a call was let through. What the call hands out must end when these no longer hold. */
export interface Permit extends Use {
  agentId: string
  approved: boolean
}

// Kept beside the context, whose members are fixed.
export const permits = new WeakMap<ToolContext, Permit | undefined>()

/** For a built-in tool whose result grants something, as an upload URL does. */
export const permitOf = (ctx: ToolContext) => permits.get(ctx)
