import { path, type ToolContext, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { REGIONS } from '../regions.ts'

export const accountIdArg = z
  .int()
  .positive()
  .optional()
  .describe("From newrelic_list_accounts. Defaults to the connection's account.")

export function resolveAccountId(ctx: ToolContext, given: number | undefined): number {
  if (given !== undefined) return given
  const saved = ctx.getConfig().accountId
  if (saved && /^\d+$/.test(saved)) return Number(saved)
  const problem = saved
    ? `The connection's default account id, "${saved}", is not a number.`
    : 'The connection has no default account.'
  throw new ToolError(
    'INVALID_ARGS',
    `${problem} Pass accountId; newrelic_list_accounts lists them.`,
  )
}

export function hostsOf(ctx: ToolContext) {
  const { region } = ctx.getConfig()
  const hosts = Object.entries(REGIONS).find(([name]) => name === region)?.[1]
  if (hosts) return hosts
  const choices = Object.keys(REGIONS).join(', ')
  throw new ToolError('NOT_CONNECTED', `Connect New Relic again and pick a region: ${choices}.`)
}

export function entityUrl(ctx: ToolContext, guid: string): string {
  return `https://${hostsOf(ctx).app}${path`/redirect/entity/${guid}`}`
}
