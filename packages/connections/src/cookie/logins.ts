import { applyChanges, type Cookie, unexpired } from '@workbench/auth-cookie'
import { type Clock, createKeyedQueue, hashToken, randomId } from '@workbench/common'
import type { Connection, ConnectionRef, ConnectionStore } from '@workbench/core'
import { keyOf } from './site.ts'

export const KIND = 'cookie'

/** A cookie connection's secret. */
interface StoredLogin {
  /** Stays through `Set-Cookie` updates, so a late writer can tell that its login was replaced. */
  id: string
  /**
   * Names the capture or import that this login descends from, and so one site user. It stays
   * through reconnects, and is also the name of the profile that the recipe runs on.
   */
  signIn?: string
  /** Who the probe said was logged in, where it can tell. */
  identity?: string
  /** Its cookies have changed as at a login, and the probe has not said whose they are. See same-user.ts. */
  isInDoubt?: boolean
  /** With `bindings`, the first login is still to come. See reconnect/first-login.ts. */
  source: 'capture' | 'import' | 'recipe' | 'profile' | 'bindings'
  cookies: Cookie[]
}

type Renewal = Pick<StoredLogin, 'source' | 'cookies' | 'identity'>

export interface Login extends StoredLogin {
  signIn: string
  /** It was stored with no `signIn`. See upgrade.ts. */
  needsUpgrade: boolean
  state: 'connected' | 'expired' | 'dead'
}

export const fingerprint = (cookies: readonly Cookie[]) =>
  hashToken(JSON.stringify(cookies.map(({ name, value }) => `${name}=${value}`).sort()))

/** The expiry is stored unencrypted, so that a list of connections can show it without decrypting each. */
function configOf(cookies: Cookie[]): Connection['config'] {
  const last = Math.max(0, ...cookies.map(({ expiresAt = Infinity }) => expiresAt))
  return last === Infinity ? {} : { expiresAt: String(last) }
}

/** What to store, so that `before` becomes `after` and other calls' changes are kept. */
export function changesBetween(before: Cookie[], after: Cookie[]): Cookie[] {
  const only = (some: Cookie[], others: Cookie[]) => {
    const known = new Set(others.map((cookie) => JSON.stringify(cookie)))
    return some.filter((cookie) => !known.has(JSON.stringify(cookie)))
  }
  const written = only(after, before)
  const removed = only(before, after).filter(({ name }) => !written.some((it) => it.name === name))
  return [...removed.map((cookie) => ({ ...cookie, expiresAt: 0 })), ...written]
}

function begin({ source, cookies, identity }: Renewal, signIn: string): StoredLogin {
  return { id: randomId('login'), signIn, identity, source, cookies }
}

/**
 * Reads and writes the login that a cookie connection holds. A method that takes a login writes
 * only while that login is still the stored one, and gives nothing if it wrote nothing.
 */
export interface Logins {
  loginOf(connection: Connection | undefined): Login | undefined
  read(ref: ConnectionRef): Promise<Login | undefined>
  /** A new sign-in, which completes the connect links that wait for one. */
  save(ref: ConnectionRef, login: Renewal & Pick<Login, 'signIn'>): Promise<void>
  /** Puts a reconnect's cookies in the place of the login that ended. */
  renew(ref: ConnectionRef, ended: Login, renewal: Renewal): Promise<Login | undefined>
  markUpgraded(ref: ConnectionRef, login: Login): Promise<Login | undefined>
  markAlive(ref: ConnectionRef, login: Login, cookies: Cookie[]): Promise<Login | undefined>
  markDead(ref: ConnectionRef, login: Login): Promise<Login | undefined>
  /** The probe has named its user, and made these changes. */
  markConfirmed(ref: ConnectionRef, login: Login, changes: Cookie[]): Promise<Login | undefined>
  dropCookies(ref: ConnectionRef, login: Login): Promise<Login | undefined>
  storeChanges(
    ref: ConnectionRef,
    login: Login,
    changes: Cookie[],
    options?: { raisesDoubt: boolean },
  ): Promise<Login | undefined>
}

export function createLogins(connections: ConnectionStore, now: Clock): Logins {
  // Writers that race are caught by the revision, and retry. Queueing them saves those retries.
  const queue = createKeyedQueue()
  const get = (ref: ConnectionRef) => connections.get(ref.ownerId, ref.integration, ref.account)

  function loginOf(connection: Connection | undefined): Login | undefined {
    if (connection?.kind !== KIND) return undefined
    const stored = connection.secret as StoredLogin
    const login = { ...stored, signIn: stored.signIn ?? stored.id, needsUpgrade: !stored.signIn }
    if (unexpired(stored.cookies, now()).length === 0) return { ...login, state: 'expired' }
    return { ...login, state: connection.status === 'connected' ? 'connected' : 'dead' }
  }

  type Change = { secret?: StoredLogin; status?: Connection['status'] }

  /** Nothing, and no write, once login `id` is gone or if `change` returns nothing. */
  function modify(
    ref: ConnectionRef,
    id: string,
    change: (stored: StoredLogin, status: Connection['status']) => Change | undefined,
  ) {
    return queue.run(keyOf(ref), async () => {
      while (true) {
        const connection = await get(ref)
        if (!connection || loginOf(connection)?.id !== id) return undefined
        const next = change(connection.secret as StoredLogin, connection.status)
        if (!next) return undefined
        const config = next.secret && configOf(next.secret.cookies)
        const written = await connections.update(ref, connection.revision, { ...next, config })
        if (written) return loginOf(written)
      }
    })
  }

  return {
    loginOf,
    read: async (ref) => loginOf(await get(ref)),

    async save(ref, login) {
      const { ownerId, integration, account } = ref
      const secret = begin(login, login.signIn)
      const config =
        secret.source === 'bindings' ? { firstLogin: 'pending' } : configOf(secret.cookies)
      const data = { kind: KIND, secret, config, connectedAt: now() }
      await connections.save({ ownerId, integration, account }, data)
    },

    renew: (ref, ended, renewal) =>
      modify(ref, ended.id, () => ({ secret: begin(renewal, ended.signIn), status: 'connected' })),

    markUpgraded: (ref, { id, signIn }) =>
      modify(ref, id, (stored) => ({ secret: { ...stored, signIn } })),

    markAlive: (ref, { id }, cookies) =>
      modify(ref, id, (stored) => ({ secret: { ...stored, cookies }, status: 'connected' })),

    markDead: (ref, { id }) =>
      modify(ref, id, (_, status) =>
        status === 'connected' ? { status: 'needs_reconnect' } : undefined,
      ),

    markConfirmed: (ref, { id, cookies: probed }, changes) =>
      modify(ref, id, (stored) => {
        // Another call may have changed the cookies while the probe ran.
        const isInDoubt = stored.isInDoubt && fingerprint(stored.cookies) !== fingerprint(probed)
        const cookies = applyChanges(stored.cookies, changes, now())
        return { secret: { ...stored, cookies, isInDoubt } }
      }),

    dropCookies: (ref, { id }) =>
      modify(ref, id, (stored) => ({ secret: { ...stored, cookies: [], isInDoubt: false } })),

    storeChanges: (ref, { id }, changes, options) =>
      modify(ref, id, (stored) => {
        const cookies = applyChanges(stored.cookies, changes, now())
        const isSame = JSON.stringify(cookies) === JSON.stringify(stored.cookies)
        const isInDoubt = options?.raisesDoubt || stored.isInDoubt
        return isSame ? undefined : { secret: { ...stored, cookies, isInDoubt } }
      }),
  }
}
