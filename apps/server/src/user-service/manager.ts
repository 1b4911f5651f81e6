import { execFile } from 'node:child_process'
import { promisify } from 'node:util'

export interface Service {
  /** The program, by its absolute path, and its arguments. */
  command: [string, ...string[]]
  workingDirectory: string
  env: Record<string, string>
}

/** Runs a command, and throws unless it succeeds. */
export type Run = (command: string[]) => Promise<unknown>

export const runCommand: Run = ([program = '', ...args]) =>
  promisify(execFile)(program, args, { timeout: 60_000 })

/** What differs between systemd and launchd. */
export interface Manager {
  /** Where the service is defined. */
  file: string
  /** Other files that make it start, which go when it is uninstalled. */
  links: string[]
  render(service: Service): string
  /** Commands that stop it. */
  stop: string[][]
  /** Succeeds for as long as it is stopping, where `stop` does not wait for that. */
  isStopping?: string[]
  /** Commands that start it, now and at each login. */
  start: string[][]
  /** What to tell the person who installed it. */
  advice: string[]
}

/** Calls in progress get 25 s to finish, and browsers then save their profiles. */
export const STOP_SECONDS = 40
