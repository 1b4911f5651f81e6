export { type Blocklist, type BlocklistSource, createBlocklist, parseDomain } from './blocklist.ts'
export { findChromium } from './find-chromium.ts'
export type { GotoOptions } from './goto.ts'
export type { ContextOptions, GuardedContext } from './guarded-context.ts'
export { type GuardedBrowser, type LaunchOptions, launchGuarded } from './launch.ts'
export { checkNavigation } from './navigation.ts'
export { denyOwn, type Never } from './own.ts'
export {
  createPolicy,
  type Policy,
  type PolicyOptions,
  type Refusal,
  type Target,
  type Verdict,
} from './policy.ts'
