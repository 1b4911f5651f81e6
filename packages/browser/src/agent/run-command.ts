import { CodedError, codeOf, limitedTo, unlessAborted } from '@workbench/common'
import { ignore } from '../ignore.ts'
import { describeNow, stopLoading, stopStuckScript } from '../tabs/tab.ts'
import type { Command, CommandResult } from '../tools/commands.ts'
import type { Agent } from '../types.ts'
import { pressKey, scroll, select, type } from './acting.ts'
import { evaluate } from './evaluate.ts'
import { explain } from './explain.ts'
import { manageTabs, navigate } from './moving.ts'
import { click, drag, hover } from './pointing.ts'
import { forgetReading, readText, snapshot, waitFor } from './reading.ts'
import { screenshotOf } from './screenshot.ts'
import type { Seat } from './seat.ts'
import { type AgentSession, awaitNavigation, type Step } from './session.ts'
import { attach, choose } from './uploading.ts'

const COMMAND_MS = 20_000
/** A download that takes longer is named in a later result. */
const DOWNLOAD_MS = 15_000
/** A heavy page may be busy for seconds while it starts up. */
const PATIENCE_MS = 5000
const PATIENCE_AFTER_TIMEOUT_MS = 1000

export type SessionCommand = Exclude<Command, { name: 'close' }>

function perform(step: Step, command: Exclude<SessionCommand, { name: 'tabs' }>) {
  switch (command.name) {
    case 'navigate':
      return navigate(step, command.args)
    case 'snapshot':
      return snapshot(step, command.args)
    case 'read_text':
      return readText(step, command.args)
    case 'screenshot':
      return screenshotOf(step.tab, command.args.force)
    case 'click':
      return click(step, command.args)
    case 'hover':
      return hover(step, command.args)
    case 'drag':
      return drag(step, command.args)
    case 'choose':
      return choose(step, command.args)
    case 'attach':
      return attach(step, command.args)
    case 'type':
      return type(step, command.args)
    case 'select':
      return select(step, command.args)
    case 'key':
      return pressKey(step, command.args)
    case 'scroll':
      return scroll(step, command.args)
    case 'wait_for':
      return waitFor(step, command.args)
    case 'evaluate':
      return evaluate(step, command.args)
  }
}

function limitOf({ name, args }: SessionCommand): number {
  if (!('timeoutSeconds' in args)) return COMMAND_MS
  // The wait's own time-out has the better message, so it goes first.
  return args.timeoutSeconds * 1000 + (name === 'wait_for' ? 1000 : 0)
}

async function runOnTab(
  session: AgentSession,
  seat: Seat,
  command: SessionCommand,
  turn: AbortSignal,
) {
  const { tabs, note } = seat
  const limited = () => limitedTo(limitOf(command), turn)
  if (command.name === 'tabs') {
    const signal = limited()
    signal.throwIfAborted()
    return unlessAborted(signal, manageTabs({ session, seat, signal, handles: [] }, command.args))
  }

  const found = tabs.current()
  // A tab does not answer while it navigates, and must not then be taken for stuck.
  if (found && !tabs.isLoading()) note(await stopStuckScript(found, PATIENCE_MS))
  const tab = await tabs.currentOrNew()
  session.tabs.select(tab)
  const since = performance.now()
  const signal = limited()
  signal.throwIfAborted()
  if (command.name !== 'snapshot' && command.name !== 'read_text') forgetReading(tab)
  const step: Step = { session, seat, tab, signal, handles: [] }
  const performing = perform(step, command).finally(() => {
    for (const handle of step.handles) handle.dispose().catch(ignore)
  })
  const result = await unlessAborted<CommandResult>(signal, performing)
  if (command.name === 'choose') return result
  // Only commands that act on the page take `dialog`. Any may start a navigation, and `navigate` waits for its own.
  if ('dialog' in command.args && command.name !== 'navigate')
    await awaitNavigation(seat, since, turn)

  const active = tabs.current()
  if (active !== tab) {
    note(active ? `Tab ${active.id} is now the active tab.` : 'No tab is left open.')
  }
  return { ...(active && (await describeNow(active))), ...result }
}

/** Leaves the tab fit for the next command. */
async function recover({ tabs, note }: Seat, { name }: SessionCommand) {
  const tab = tabs.current()
  if (!tab || name === 'wait_for') return
  if (tabs.isLoading()) await stopLoading(tab)
  note(await stopStuckScript(tab, PATIENCE_AFTER_TIMEOUT_MS))
}

/** Runs one command. `turn` aborts when a person takes over, or the caller gives up. */
export async function runCommand(
  session: AgentSession,
  agent: Agent,
  command: SessionCommand,
  turn: AbortSignal,
): Promise<CommandResult> {
  const { args } = command
  const seat = session.seatOf(agent)
  const acts = 'dialog' in args
  const page = seat.tabs.current()?.page
  let blocked: CodedError | undefined
  const onBlocked = (error: CodedError, whose?: Agent) => {
    if (acts && whose?.id === agent.id) blocked = error
  }
  session.tabs.events.on('blocked', onBlocked)
  if (acts) {
    const text = 'promptText' in args ? args.promptText : undefined
    seat.dialogAnswer = { accept: args.dialog === 'accept', text }
  }

  try {
    const since = performance.now()
    const result = await runOnTab(session, seat, command, turn)
    if (blocked) throw blocked
    // The agent sees only the result of the `attach` that follows.
    if (command.name === 'choose') return result
    if (acts || command.name === 'tabs')
      await seat.downloads.settle(since, limitedTo(DOWNLOAD_MS, turn))
    turn.throwIfAborted()
    return { ...result, ...seat.downloads.collect(), ...seat.takeNotes() }
  } catch (thrown) {
    // A load that nobody waits for would replace the page under the agent's next call.
    const isCancelled = turn.aborted && codeOf(turn.reason) !== 'BROWSER_BUSY'
    const tab = seat.tabs.current()
    if (tab && isCancelled && command.name === 'navigate') await stopLoading(tab)
    turn.throwIfAborted()
    const { code, message, details } =
      blocked ?? (page && session.guarded.whyEnded(page)) ?? explain(thrown)
    if (code === 'TIMEOUT') await recover(seat, command)
    throw new CodedError(code, message, { details: { ...details, ...seat.takeNotes(message) } })
  } finally {
    session.tabs.events.off('blocked', onBlocked)
    seat.dialogAnswer = undefined
    session.afterUse()
  }
}
