import { CodedError, limitedTo, unlessAborted } from '@workbench/common'
import { describeNow, stopLoading, stopStuckScript } from '../tabs/tab.ts'
import type { Command, CommandResult } from '../tools/commands.ts'
import { click, pressKey, scroll, select, type } from './acting.ts'
import { evaluate } from './evaluate.ts'
import { explain } from './explain.ts'
import { manageTabs, navigate } from './moving.ts'
import { readText, snapshot, waitFor } from './reading.ts'
import { screenshotOf } from './screenshot.ts'
import type { AgentSession, Step } from './session.ts'
import { awaitNavigation } from './session.ts'

const COMMAND_MS = 20_000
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

async function runOnTab(session: AgentSession, command: SessionCommand, turn: AbortSignal) {
  const { tabs } = session
  const limited = () => limitedTo(limitOf(command), turn)
  if (command.name === 'tabs') {
    const signal = limited()
    return unlessAborted(signal, manageTabs({ session, signal }, command.args))
  }

  const found = tabs.active()
  // A tab does not answer while it navigates, and must not then be taken for stuck.
  if (found && !tabs.navigations.underWay()) session.note(await stopStuckScript(found, PATIENCE_MS))
  const tab = await tabs.activeOrNew()
  const since = performance.now()
  const signal = limited()
  signal.throwIfAborted()
  const result = await unlessAborted<CommandResult>(
    signal,
    perform({ session, tab, signal }, command),
  )
  // Only commands that act on the page take `dialog`. Any may start a navigation, and `navigate` waits for its own.
  if ('dialog' in command.args && command.name !== 'navigate')
    await awaitNavigation(session, since, turn)

  const active = tabs.active()
  if (active !== tab) {
    session.note(active ? `Tab ${active.id} is now the active tab.` : 'No tab is left open.')
  }
  return { ...(active && (await describeNow(active))), ...result }
}

/** Leaves the tab fit for the next command. */
async function recover({ tabs, note }: AgentSession, { name }: SessionCommand) {
  const tab = tabs.active()
  if (!tab || name === 'wait_for') return
  if (tabs.navigations.underWay()) await stopLoading(tab)
  note(await stopStuckScript(tab, PATIENCE_AFTER_TIMEOUT_MS))
}

function takeNotes({ notes }: AgentSession, told?: string) {
  const untold = [...notes].filter((note) => note !== told)
  notes.clear()
  return untold.length > 0 ? { notes: untold } : {}
}

/** Runs one command. `turn` aborts when a person takes over, or the caller gives up. */
export async function runCommand(
  session: AgentSession,
  command: SessionCommand,
  turn: AbortSignal,
): Promise<CommandResult> {
  const { args } = command
  const acts = 'dialog' in args
  let blocked: CodedError | undefined
  const onBlocked = (error: CodedError) => {
    if (acts) blocked = error
  }
  session.tabs.events.on('blocked', onBlocked)
  if (acts) {
    const text = 'promptText' in args ? args.promptText : undefined
    session.dialogs.answer = { accept: args.dialog === 'accept', text }
  }

  try {
    const result = await runOnTab(session, command, turn)
    if (blocked) throw blocked
    return { ...result, ...takeNotes(session) }
  } catch (thrown) {
    turn.throwIfAborted()
    const { code, message, details } = blocked ?? explain(thrown)
    if (code === 'TIMEOUT') await recover(session, command)
    throw new CodedError(code, message, { details: { ...details, ...takeNotes(session, message) } })
  } finally {
    session.tabs.events.off('blocked', onBlocked)
    session.dialogs.answer = undefined
    session.afterUse()
  }
}
