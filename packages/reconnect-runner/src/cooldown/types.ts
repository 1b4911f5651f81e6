import type { Recipe } from '@workbench/plugin-sdk'
import type { FailureReason, RunResult } from '../run/types.ts'

/** Whose recipe it is. */
export interface RunOwner {
  userId: string
  integration: string
  account: string
  /** The user never connected or bound this account in the portal. Such accounts share a window. */
  importOnly?: boolean
}

/** Names of vault entries, by slot key. */
export type Bindings = Record<string, string>

/** The site refused the new session or soon ended it, or the session is another site user's. */
export type LateReason = 'RETRY_REJECTED' | 'SESSION_ENDED' | 'OTHER_IDENTITY'

export interface RunReport {
  integration: string
  account: string
  startedAt: number
  outcome: 'running' | 'succeeded' | 'failed'
  /** `step`, `reason` and `message` are set when the run failed. */
  step?: number
  reason?: FailureReason | LateReason | 'INTERRUPTED'
  message?: string
}

/** Why a recipe may not run yet. */
export interface Hold {
  until: number
  /** The run that causes it. */
  run: RunReport
  /** Set when that is another recipe's run, which typed this vault entry. */
  entry?: string
}

export interface TurnRequest extends RunOwner {
  recipe: Recipe
  bindings: Bindings
  /** Ends the wait for a run that is under way. */
  signal?: AbortSignal
}

export interface Turn {
  /** Aborts if another process may have taken the turn. Pass it to `runRecipe`. */
  signal: AbortSignal
  /** Starts the cooldown window, calls `run`, and stores its outcome. Skip it if no run is needed. */
  record(run: () => Promise<RunResult>): Promise<RunResult>
}

export type TurnResult<T> = { held: Hold } | { held?: undefined; value: T }

export interface Cooldown {
  /**
   * Waits for any run that shares the window or a secret, and then calls `work` unless the recipe
   * is in its cooldown. Save the new cookies inside `work`, so that those who waited find them.
   */
  withTurn<T>(request: TurnRequest, work: (turn: Turn) => Promise<T>): Promise<TurnResult<T>>
  /** Without `bindings`, only the owner's window counts. It does not wait for a run under way. */
  holdOn(owner: RunOwner, bindings?: Bindings): Promise<Hold | undefined>
  /** Turns this account's success into a failure. False if it has none within the window. */
  failAfterAll(owner: RunOwner, reason: LateReason): Promise<boolean>
  /** Ends the window, and every hold on the entries in `bindings`. The latest run stays on record. */
  clear(owner: RunOwner, bindings?: Bindings): Promise<void>
  latest(owner: RunOwner): Promise<RunReport | undefined>
}

export interface StoredRun {
  id: string
  window: string
  until: number
  /** The vault entries whose secrets it typed. While it runs, all those that it may type. */
  typedEntries: string[]
  /** How many runs in a row, this one included, found the site down before they typed anything. */
  outages?: number
  report: RunReport
}

/** One user's latest run in each window. It is one record so that every change is atomic. */
export interface CooldownRecord {
  runs: StoredRun[]
}
