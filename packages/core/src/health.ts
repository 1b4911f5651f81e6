import type { Account } from './connection.ts'
import type { Definition } from './definitions/definition.ts'

export interface Problem {
  code: string
  /** Says what to do next. */
  message: string
}

/** Whether an integration works for one user. Nothing in it is secret. */
export interface Health {
  state: 'connected' | 'needs_sign_in' | 'needs_reconnect' | 'unreachable' | 'unchecked'
  /** On a connected one, it is why the latest attempt to sign in failed. */
  problem?: Problem
}

/** Why a sign-in could not start or finish. */
export interface SignInProblem extends Problem {
  at: number
  /** When absent, it concerns any account. */
  account?: string
}

/** An integration's health, and what connect links need to know beside it. */
export interface Status {
  health: Health
  /** Since when it has worked with no account, as a server does that is open or has a shared key. */
  worksSince?: number
  /** What stopped the latest attempt to sign in, until another begins. */
  signInProblem?: SignInProblem
  /** Given while it is not known to work. It finds out, but waits only briefly for that. */
  checkStatus?(): Promise<void>
}

/** The health that follows from a user's accounts alone. One that works is enough. */
export function healthOf({ name, auth }: Definition, accounts: Account[]): Health {
  const works = auth.type === 'none' || accounts.some(({ status }) => status === 'connected')
  if (works) return { state: 'connected' }
  if (accounts.length === 0) return { state: 'needs_sign_in' }
  const message = `${name} no longer accepts its credential, so its tools fail. Connect it again.`
  return { state: 'needs_reconnect', problem: { code: 'EXPIRED', message } }
}
