import { CodedError, isRecord } from '@workbench/common'
import {
  type AgentLine,
  type CallEntry,
  type Caller,
  type Catalog,
  type CatalogTool,
  type Door,
  type FoundTool,
  isFailure,
  type PendingCall,
  type RunCall,
  type ScriptStep,
  toFailure,
  useOf,
} from '@workbench/core'
import { FILES_PLUGIN, type Files } from '@workbench/files'
import { invalidArgs, isCloneUrl } from '@workbench/plugin-sdk'
import type { Use } from '@workbench/policy'
import { resolveArguments } from '../files/arguments.ts'
import { withoutEchoes } from '../files/echoes.ts'
import { CallFiles } from '../files/host.ts'
import { findCandidates } from '../files/references.ts'
import { deliverResult } from './deliver.ts'
import type { Outcome, Success } from './finish.ts'
import type { Holding, MemoryBudget } from './memory-budget.ts'
import type { RawAccess } from './raw-access.ts'
import { ServerResult } from './server-result.ts'

export interface Execution {
  tool: string
  args?: unknown
  account?: string
  select?: string[]
  /** Asks for the result as a file. A string names the file. */
  asFile?: boolean | string
  /** For a script's call: its run, and what stands in for approvals. */
  runId?: string
  step?: ScriptStep
  /** For a script's call: the calls whose results its arguments may hold. */
  sources?: Use[]
  /** Is told, before the outcome is given, the calls whose results that may hold. */
  onFetched?(uses: Use[]): void
  /** Where the door names an integration, as `/rest` does, the tool must belong to it. */
  integration?: string
  /** For the record: `mcp` by default. */
  door?: Door
  line?: AgentLine
  /** Asks for an MCP server's result as the server gave it. */
  asGiven?: boolean
  /** A tool that the catalogue does not have, such as a draft that its author tries. */
  unlisted?: FoundTool
}

/**
 * Runs one tool. It never rejects: a failure is an outcome. The outcome counts against the memory
 * budget until `store` is done with it.
 */
export type Execute = (
  caller: Caller,
  execution: Execution,
  signal?: AbortSignal,
  store?: (outcome: Outcome) => Promise<unknown> | undefined,
) => Promise<Outcome>

export interface ExecuteOptions {
  catalog: Catalog
  runCall: RunCall
  files: { store: Files; isPluginOurs(): boolean }
  /** Without it there is no `curl_session`, and no tool gets a clone URL. */
  rawAccess?: RawAccess
}

/** Makes the resources that a server's result names readable through `/mcp`. */
type AddressLinks = (caller: Caller, server: string, content: unknown) => Promise<void> | undefined

/** An MCP server would ignore the argument, and the whole content would then go to the model. */
function refuseMisplacedOption(args: unknown, tool: CatalogTool): void {
  if (!isRecord(args) || !('asFile' in args) || 'asFile' in Object(tool.schema().properties)) return
  const message = 'It is an option of the call, so put it beside the arguments, not among them.'
  throw invalidArgs([{ path: 'asFile', message }])
}

export function createExecute(
  { catalog, runCall, rawAccess, files: fileService }: ExecuteOptions,
  budget: MemoryBudget,
  addressLinks: AddressLinks,
): Execute {
  async function outcomeOf(
    caller: Caller,
    execution: Execution,
    signal: AbortSignal | undefined,
    holding: Holding,
  ): Promise<Outcome> {
    const { account, door = 'mcp', select: paths, line, runId, step } = execution
    const entry: CallEntry = { tool: execution.tool, account, runId }
    const files = new CallFiles(fileService.store, caller, execution)
    let found: CatalogTool | undefined

    async function run(pending: PendingCall) {
      const { definition, provider, tool } =
        execution.unlisted ??
        (await catalog.find(caller, execution, {
          signal: pending.signal,
          onIntegration(name) {
            entry.integration = name
          },
        }))
      entry.integration = definition.name
      found = tool
      entry.tool = tool.name
      files.isOwnTool = definition.name === FILES_PLUGIN && fileService.isPluginOurs()
      refuseMisplacedOption(execution.args, tool)
      const candidates = findCandidates(execution.args)
      const given = candidates
        ? await resolveArguments(execution, candidates, {
            caller,
            tool,
            provider,
            files,
            holding,
            pending,
            definition,
          })
        : execution.args
      const args = await tool.parse(given, { userId: caller.userId, account })
      const { name, claimedEffect } = tool
      const use = { tool: name, effect: tool.effectOf(args), claimedEffect, args: execution.args }
      const call = await pending.authorize({ definition, account, uses: [use] })
      const own = useOf({ definition }, use)
      call.files = files.start({ call, use: own, secrets: pending.secrets, holding })
      const result = await provider.call(tool, args, call)
      if (result instanceof ServerResult && door === 'mcp') {
        await addressLinks(caller, definition.name, result.whole.content)
      }
      if (!isCloneUrl(result)) return result
      if (!rawAccess) throw new CodedError('NOT_ALLOWED', 'This gateway makes no clone URLs.')

      // A clone tool only reads, but the URL that it asks for may push.
      const push = { ...use, effect: 'write' as const, indirect: true }
      if (result.push) Object.assign(own, { effect: push.effect, indirect: true })
      // A script's approval may be for all the rest of its reads, whose arguments nobody has seen.
      const needsPush = result.push && (step || !call.permit?.approved)
      const admitted = needsPush
        ? await pending.authorize({ definition, account, uses: [push] })
        : call
      return rawAccess.cloneUrl(definition, admitted, { ...result, tool: tool.name })
    }

    const deliver = (value: unknown, secrets: string[]) =>
      deliverResult(value, execution, found, {
        secrets,
        paths,
        effect: entry.effect,
        files,
        tool: entry.tool,
        args: execution.args,
      })
    try {
      const request = { door, signal, entries: [entry], line, step, pace: holding.read, deliver }
      const success = await runCall<unknown, Success>(caller, request, run)
      files.end(false)
      return success
    } catch (error) {
      await files.end(true)
      const failure = files.inline
        ? withoutEchoes(toFailure(error), files.inline)
        : toFailure(error)
      if (failure.error === 'INVALID_ARGS' && found) failure.schema = found.schema()
      return failure
    } finally {
      execution.onFetched?.(files.fetched())
    }
  }

  return async (caller, execution, signal, store) => {
    const holding = budget.open(caller.userId)
    try {
      const outcome = await outcomeOf(caller, execution, signal, holding)
      const storing = store?.(outcome)
      if (!storing) return outcome
      // A script may be slow to take a result, and other users' calls wait for those being stored.
      if (!execution.step)
        holding.storing(
          isFailure(outcome)
            ? outcome.message.length
            : outcome.json.length + (outcome.text?.length ?? 0),
        )
      await storing
      return outcome
    } finally {
      holding.release()
    }
  }
}
