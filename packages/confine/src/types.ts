import type { Readable, Writable } from 'node:stream'
import type { EgressOptions } from '@workbench/egress'

export interface Command {
  /** A program's name or path. With `args` it is an argument list, never a shell line. */
  command: string
  args: string[]
  env: Record<string, string>
  /** Each is an environment variable, and also replaces `${NAME}` in `args` and `env`. */
  secrets: Secret[]
  mounts: Mount[]
  /** As `parseAllowedHost` gives them. None is the same as `*`, every public address. */
  allowHosts: string[]
  confined: boolean
  /** The command's `HOME`, which lasts. It is created if need be. */
  home: string
  /** `home` by default. */
  cwd?: string
}

export interface Secret {
  name: string
  value: string
  /** With any, a confined command gets a placeholder, and only these hosts get the value. */
  hosts: string[]
}

/** A file or directory that a confined command sees, at the same path. */
export interface Mount {
  path: string
  writable: boolean
  /** Where the path led when it was chosen. The command does not start if it now leads elsewhere. */
  real?: string
}

export interface Child {
  pid: number
  stdin: Writable
  stdout: Readable
  stderr: Readable
  /**
   * Settles once whatever the command started has been killed too. bubblewrap reports a signal as
   * a shell does, so a confined command that was killed has the code 128 plus the signal's number.
   */
  exited: Promise<{ code: number | null; signal: string | null }>
  /** Closes standard input, then sends TERM, then KILL. */
  stop(): Promise<void>
}

export interface StartOptions {
  /** Ends the wait. A fetch goes on, so that the next start finds its package. */
  signal?: AbortSignal
  /** Gets each line that a package manager prints. */
  onProgress?(line: string): void
  /** Told of a host that the command was kept from, or a secret that was kept from a request. */
  onRefused?(target: string, reason: string): void
}

export type Environment = Record<string, string | undefined>

export interface RunnerOptions {
  /** The directory for fetched packages. */
  packages: string
  /** Files and directories that no confined command sees. They need not exist yet. */
  hidden: string[]
  /** The parent's own. It only finds programs, and gives registry, CA and proxy settings. */
  environment: Environment
  /** What `createEgress` gets: `EGRESS_ALLOW_HOSTS` and the outbound proxy. */
  egress: Omit<EgressOptions, 'maxResponseBytes'>
}

export interface Runner {
  /** Starts a sandbox to find out. The reason says what to do. */
  whyNotConfined(): Promise<string | undefined>
  /** Gives the mount with its `real` path, or rejects with `INVALID_SERVER`. */
  checkMount(mount: Mount): Promise<Mount>
  /** Does nothing for a command that names no package, or whose package is kept already. */
  fetchPackage(
    command: Pick<Command, 'command' | 'args' | 'env' | 'confined'>,
    options?: StartOptions,
  ): Promise<void>
  /** Fetches the command's package if need be. Rejects with `SERVER_FAILED`. */
  start(command: Command, options?: StartOptions): Promise<Child>
  /** Ends the fetches that are under way. */
  close(): Promise<void>
}
