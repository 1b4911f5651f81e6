export { validateRecipe } from '@workbench/plugin-sdk'
export { COOLDOWN_MS, type CooldownOptions, createCooldown } from './cooldown/cooldown.ts'
export type {
  Bindings,
  Cooldown,
  CooldownRecord,
  Hold,
  LateReason,
  RunOwner,
  RunReport,
  StoredRun,
  Turn,
  TurnRequest,
  TurnResult,
} from './cooldown/types.ts'
export { readStorageToken } from './page/storage-token.ts'
export { describeStep } from './run/describe.ts'
export { secretSlots, totpSlots } from './run/placeholders.ts'
export { runRecipe } from './run/run.ts'
export type {
  Credentials,
  FailureReason,
  RunFailure,
  RunOptions,
  RunResult,
  RunSuccess,
} from './run/types.ts'
