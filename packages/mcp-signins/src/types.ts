import type { Refresher } from '@workbench/auth-oauth'
import type { Clock, Fetch } from '@workbench/common'
import type { SignInRecord } from './record.ts'
import type { Progress, SignInStore } from './store.ts'

/** An OAuth app that someone made with the vendor. */
export interface App {
  clientId: string
  clientSecret?: string
  /** The port of the loopback callback. By default, any free one. */
  callbackPort?: number
  /** Take it from any sign-in made with this app. The app then goes to no other authorization server. */
  home?: AppHome
}

/** The authorization server that an app belongs to. */
export type AppHome = Pick<SignInRecord, 'issuer' | 'tokenUrl'>

export interface StartOptions {
  /** A `WWW-Authenticate` value that the server sent. Its scope is added to the current sign-in's. */
  challenge?: string
  /** Sent to the MCP server's origin when asking whether it wants a sign-in. */
  headers?: Record<string, string>
  /** What the authorization server must call itself, where that is not the URL that names it. */
  issuer?: string
}

export interface Status {
  signedIn: boolean
  dead: boolean
  /** When the person signed in. */
  at?: number
}

export interface SignInsOptions {
  store: SignInStore
  /** A listener on 127.0.0.1, or a URL that the host serves and passes on to `finish`. */
  callback: 'loopback' | { url: string }
  /** Sends every request, and each hop of a redirect. */
  fetch?: Fetch
  /** Called after each completed sign-in and each sign-out. */
  onChange?: (name: string) => void
  /** What the vendor's consent page calls this client. `workbench` by default. */
  clientName?: string
  /** A public https URL where the host serves `clientMetadataDocument`. */
  clientMetadataUrl?: string
  /** Where a person signs in, for `EXPIRED` and `NOT_SIGNED_IN` to say. */
  signInUrl?: (name: string) => string
  /** Give short-lived instances one to share, so that callers who race need not poll the lease. */
  refresher?: Refresher
  now?: Clock
}

/** One owner's sign-ins, by the name of each server. */
export interface SignIns {
  /** Cancels any earlier sign-in to `name` that is still waiting. */
  start(name: string, url: string, app?: App, options?: StartOptions): Promise<Progress>
  /**
   * Takes the query of a hosted callback. A refusal or failure comes back as `failed`. It throws
   * only `BAD_STATE`, when the query belongs to no waiting sign-in of this owner.
   */
  finish(params: URLSearchParams): Promise<Progress>
  /** Nothing for an id that is unknown, another owner's, or over an hour old. */
  progress(id: string): Promise<Progress | undefined>
  cancel(id: string): Promise<void>
  /** Renewed first when it is about to run out. Given `url`, only a sign-in at that URL counts. */
  token(name: string, url?: string): Promise<string>
  /** The token to use after the server refused `stale`. */
  renew(name: string, stale: string, url?: string): Promise<string>
  /** Marks the sign-in dead, unless its token is no longer `access`. */
  rejected(name: string, access: string): Promise<void>
  get(name: string): Promise<SignInRecord | undefined>
  /** True for a dead sign-in too. */
  signedIn(name: string, url: string): Promise<boolean>
  status(name: string, url: string): Promise<Status>
  rename(from: string, to: string): Promise<void>
  /** Forgets it, and revokes it if it has a `revocationUrl`. A failure to revoke is ignored. */
  signOut(name: string): Promise<void>
  /** Removes it without calling `onChange` or revoking it. */
  forget(name: string): Promise<void>
}
