import { type Clock, CodedError, hashToken, randomToken } from '@workbench/common'
import type { Store } from '@workbench/store'
import type { SignIn } from '../sign-in/sign-in.ts'
import type { Users } from '../users.ts'
import { type AdmissionOptions, createAdmission } from './admission.ts'
import type { Checks, Provider } from './provider.ts'

export const OIDC_ATTEMPT_TTL_MS = 15 * 60_000
// The browser redeems it as soon as the page loads.
const HANDOVER_TTL_MS = 2 * 60_000

export interface Attempt extends Checks {
  /** Where the person was going. */
  next: string
}

export interface OidcOptions extends Pick<AdmissionOptions, 'allowedDomains' | 'onLinked'> {
  provider: Provider
  signIn: SignIn
  users: Users
  store: Pick<Store, 'records'>
  now?: Clock
}

/** Signing in through a provider. `browser` is a secret that only the person's browser holds. */
export interface Oidc {
  /** Resolves to the provider's page, where the browser goes next. */
  start(browser: string, next: string): Promise<string>
  /** Finds the attempt that the provider's `answer` belongs to, and uses it up. */
  resume(browser: string, answer: URLSearchParams): Promise<Attempt>
  /** Resolves to the token of a sign-in link. */
  finish(attempt: Attempt, answer: URLSearchParams): Promise<string>
}

export function createOidc(options: OidcOptions): Oidc {
  const { provider, signIn, users, store, allowedDomains, onLinked, now = Date.now } = options
  const { accounts, links } = signIn
  const attempts = store.records<Attempt>('oidc-attempt')
  const records = store.records<string>('oidc-identity')
  const admit = createAdmission({ users, accounts, records, allowedDomains, onLinked })

  // With the browser in the key, another browser can neither finish an attempt nor use it up.
  const keyOf = (browser: string, state: string) => hashToken(JSON.stringify([browser, state]))

  return {
    async start(browser, next) {
      const checks = { state: randomToken(), nonce: randomToken(), codeVerifier: randomToken() }
      const url = await provider.authorizationUrl(checks)
      const expiresAt = now() + OIDC_ATTEMPT_TTL_MS
      await attempts.put(keyOf(browser, checks.state), { ...checks, next }, { expiresAt })
      return url
    },

    async resume(browser, answer) {
      const attempt = await attempts.take(keyOf(browser, answer.get('state') ?? ''))
      if (attempt) return attempt
      throw new CodedError('OIDC_EXPIRED', 'This sign-in is over, or began in another browser.')
    },

    async finish(attempt, answer) {
      const user = await admit(await provider.profileOf(answer, attempt))
      // Keys stop working after `reauthMs`. A session can call tools too, so it ends then as well.
      const lifetimes = { ttlMs: HANDOVER_TTL_MS, maxSessionMs: signIn.reauthMs }
      return (await links.issue(user.id, lifetimes)).token
    },
  }
}
