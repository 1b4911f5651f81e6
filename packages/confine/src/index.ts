export { parseAllowedHost } from './allowed-host.ts'
export { createRunner } from './runner.ts'
export type { Child, Command, Mount, Runner, RunnerOptions, Secret, StartOptions } from './types.ts'
