import { existsSync, rmSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { CodedError, isRecord, messageOf, shellLine } from '@workbench/common'
import { type Manager, type Run, runCommand, type Service, STOP_SECONDS } from './manager.ts'
import { replaceUnitFile } from './unit-file.ts'

const POLL_MS = 250

export interface Outcome {
  /** Where the earlier file went, if it held an encryption key that would have been lost. */
  kept?: string
  /** Why the service manager did not do its part, and the shell commands that are left to run. */
  unfinished?: { reason: string; commands: string[] }
}

/** Writes the service's file, then starts or restarts it. */
export async function installService(
  manager: Manager,
  service: Service,
  run: Run = runCommand,
): Promise<Outcome> {
  checkCharacters(service)
  const kept = replaceUnitFile(manager.file, manager.render(service))
  if (manager.isStopping) {
    // Stopping fails when nothing was running, so its outcome is ignored.
    await runInOrder(manager.stop, run)
    await waitWhile(manager.isStopping, run)
  }
  return { kept, unfinished: await runInOrder(manager.start, run) }
}

/** Stops the service and removes its file. Gives nothing if it was not installed. */
export async function uninstallService(
  manager: Manager,
  run: Run = runCommand,
): Promise<Outcome | undefined> {
  if (!existsSync(manager.file)) return undefined
  const unfinished = await runInOrder(manager.stop, run)
  for (const link of manager.links) rmSync(link, { force: true })
  return { kept: replaceUnitFile(manager.file, undefined), unfinished }
}

/** A unit has no way to write a line break in a path, and XML none for most control characters. */
function checkCharacters({ command, workingDirectory, env }: Service) {
  const path = [...command, workingDirectory].find((text) => /\p{Cc}/u.test(text))
  const [name] = Object.entries(env).find(([, value]) => /(?![\t\r\n])\p{Cc}/u.test(value)) ?? []
  const culprit = name ?? JSON.stringify(path)
  if (!culprit) return
  throw new CodedError(
    'INVALID_SERVICE',
    `${culprit} holds a control character, which a service's file cannot. Take it out.`,
  )
}

async function runInOrder(commands: string[][], run: Run): Promise<Outcome['unfinished']> {
  for (const [index, command] of commands.entries()) {
    try {
      await run(command)
    } catch (error) {
      const said = isRecord(error) && typeof error.stderr === 'string' && error.stderr.trim()
      return { reason: said || messageOf(error), commands: commands.slice(index).map(shellLine) }
    }
  }
  return undefined
}

async function waitWhile(command: string[], run: Run) {
  for (let waited = 0; waited < STOP_SECONDS * 1000; waited += POLL_MS) {
    if (await runInOrder([command], run)) return
    await sleep(POLL_MS)
  }
}
