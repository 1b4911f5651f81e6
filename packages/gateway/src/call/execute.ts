import { CodedError, type Logger } from '@workbench/common'
import {
  type Authorize,
  attempting,
  type Caller,
  type Catalog,
  type CatalogTool,
  type ConnectLinks,
  type Deadline,
  type Door,
  isFailure,
  type Outcome,
  type RecordCall,
  redactFailure,
  redactText,
  toFailure,
  withDeadline,
  withLink,
} from '@workbench/core'
import { type Effect, isCloneUrl } from '@workbench/plugin-sdk'
import { finish } from './finish.ts'
import type { RawAccess } from './raw-access.ts'

export interface Execution {
  tool: string
  args?: unknown
  account?: string
  select?: string[]
  /** Where the door names an integration, as `/rest` does, the tool must belong to it. */
  integration?: string
  /** For the record: `mcp` by default. */
  door?: Door
}

/** Runs one tool. It never rejects: a failure is an outcome. */
export type Execute = (
  caller: Caller,
  execution: Execution,
  signal?: AbortSignal,
) => Promise<Outcome>

interface Deps {
  catalog: Catalog
  authorize: Authorize
  connectLinks: ConnectLinks
  rawAccess?: RawAccess
  recordCall: RecordCall
  onSecrets(secrets: string[]): void
  timeoutMs: number
  log: Logger
}

/** What is known of a call so far. */
interface Progress {
  tool?: CatalogTool
  account?: string
  /** Set once the call is let through. */
  effect?: Effect
  secrets(): string[]
}

export function createExecute(deps: Deps): Execute {
  const { catalog, authorize, connectLinks, rawAccess, recordCall, onSecrets, timeoutMs, log } =
    deps

  async function run(caller: Caller, execution: Execution, deadline: Deadline, known: Progress) {
    const { tool, source } = await catalog.find(caller, execution, deadline.signal)
    known.tool = tool
    const args = await tool.parse(execution.args)
    const integration = tool.integration.name
    const use = { integration, tool: tool.name, effect: tool.effectOf(args) }
    const { account, approved, attempt } = await authorize(caller, use, execution)
    known.effect = use.effect

    const result = await attempting(attempt, () =>
      source.run(tool, args, {
        ...deadline,
        userId: caller.userId,
        account,
        attempt,
        permit: { ...use, agentId: caller.agent.id, approved },
        onAccount(label) {
          known.account = label
        },
        conceal(secrets) {
          known.secrets = secrets
          onSecrets(secrets())
        },
      }),
    )
    if (!isCloneUrl(result)) return result
    if (!rawAccess) throw new CodedError('NOT_ALLOWED', 'This gateway makes no clone URLs.')

    // A clone tool only reads, but the URL that it asks for may push.
    const pushing = { ...use, effect: 'write' as const, indirect: true }
    const { attempt: forPush, ...admitted } =
      result.push && !approved
        ? await authorize(caller, pushing, execution)
        : { account, approved, attempt: undefined }
    const wanted = { ...result, ...admitted, integration, tool: tool.name }
    return attempting(forPush, () => rawAccess.cloneUrl(caller, wanted))
  }

  function fail(caller: Caller, execution: Execution, thrown: unknown, known: Progress) {
    const { tool } = known
    const secrets = known.secrets()
    const failure = redactFailure(toFailure(thrown), secrets)
    if (failure.error === 'INVALID_ARGS' && tool) failure.schema = tool.schema()
    if (failure.error === 'TOOL_FAILED') {
      const stack = thrown instanceof Error ? redactText(thrown.stack ?? '', secrets) : undefined
      log.warn({ tool: tool?.name, userId: caller.userId, stack }, failure.message)
    }
    const integration = tool?.integration.name ?? failure.integration
    if (failure.error !== 'NOT_CONNECTED' || typeof integration !== 'string') return failure
    // A link is for an agent to pass on. A person in the portal is already where it would lead.
    if (execution.door === 'portal') return failure
    return withLink(failure, connectLinks, caller, integration, execution.account)
  }

  return async (caller, execution, signal) => {
    const start = performance.now()
    const known: Progress = { account: execution.account, secrets: () => [] }
    let outcome: Outcome
    try {
      const value = await withDeadline({ timeoutMs, signal }, (deadline) =>
        run(caller, execution, deadline, known),
      )
      outcome = finish(value, {
        secrets: known.secrets(),
        paths: execution.select,
        effect: known.effect,
      })
    } catch (thrown) {
      outcome = await fail(caller, execution, thrown, known)
    }
    // A token may have been refreshed on the way.
    onSecrets(known.secrets())
    await recordCall(caller, {
      door: execution.door ?? 'mcp',
      integration: known.tool?.integration.name,
      tool: known.tool?.name ?? execution.tool,
      account: known.account,
      effect: known.effect,
      outcome: isFailure(outcome) ? outcome.error : 'ok',
      durationMs: performance.now() - start,
    })
    return outcome
  }
}
