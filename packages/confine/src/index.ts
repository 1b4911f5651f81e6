import type { Runner, RunnerOptions } from './types.ts'

export { parseAllowedHost } from './allowed-host.ts'
export { removeTree } from './files/remove.ts'
export { SYSTEM_DIRECTORIES } from './files/system.ts'
export { plainText } from './plain-text.ts'
export type { Child, Command, Mount, Runner, RunnerOptions, Secret, StartOptions } from './types.ts'

/** Its code loads on first use, so a workbench with no local server pays nothing for it. */
export function createRunner(options: RunnerOptions): Runner {
  let loading: Promise<Runner> | undefined
  const load = () => {
    loading ??= import('./runner.ts').then((module) => module.createWorkingRunner(options))
    return loading
  }
  return {
    whyNotConfined: async () => (await load()).whyNotConfined(),
    checkMount: async (mount) => (await load()).checkMount(mount),
    fetchPackage: async (...call) => (await load()).fetchPackage(...call),
    start: async (...call) => (await load()).start(...call),
    close: async () => (await loading)?.close(),
  }
}
