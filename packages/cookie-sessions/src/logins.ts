import { applyChanges, type Cookie, unexpired } from '@workbench/auth-cookie'
import { type Clock, createKeyedQueue, hashToken, randomId } from '@workbench/common'
import type { Connection, ConnectionRef, ConnectionStore } from '@workbench/gateway'
import { keyOf } from './site.ts'

export const KIND = 'cookie'
const REMEMBERED = 8

/** A cookie connection's secret. */
interface StoredLogin {
  /** Stays through `Set-Cookie` updates, so a late writer can tell that its login was replaced. */
  id: string
  source: 'capture' | 'import' | 'recipe' | 'profile'
  cookies: Cookie[]
  /** Fingerprints of the cookies that this login and those before it began with. */
  tried: string[]
  /** Taken from a profile with no probe to ask, and not yet accepted by the site. */
  unproved?: boolean
}

type Renewal = Pick<StoredLogin, 'source' | 'cookies' | 'unproved'>

export interface Login extends StoredLogin {
  state: 'connected' | 'expired' | 'dead'
}

export const fingerprint = (cookies: readonly Cookie[]) =>
  hashToken(JSON.stringify(cookies.map(({ name, value }) => `${name}=${value}`).sort()))

/** In the open, so that a list of connections can show an expiry without unsealing them. */
function configOf(cookies: Cookie[]): Connection['config'] {
  const last = Math.max(0, ...cookies.map(({ expiresAt = Infinity }) => expiresAt))
  return last === Infinity ? {} : { expiresAt: String(last) }
}

function begin(source: Login['source'], cookies: Cookie[], tried: string[] = []): StoredLogin {
  const id = randomId('login')
  return { id, source, cookies, tried: [...tried, fingerprint(cookies)].slice(-REMEMBERED) }
}

/** Reads and writes the login that a cookie connection holds. */
export function createLogins(connections: ConnectionStore, now: Clock) {
  // The revision keeps writers correct. This keeps a hundred of them from each retrying.
  const queue = createKeyedQueue()
  const get = (ref: ConnectionRef) => connections.get(ref.userId, ref.integration, ref.account)

  function loginOf(connection: Connection | undefined): Login | undefined {
    if (connection?.kind !== KIND) return undefined
    const stored = connection.secret as StoredLogin
    if (unexpired(stored.cookies, now()).length === 0) return { ...stored, state: 'expired' }
    return { ...stored, state: connection.status === 'connected' ? 'connected' : 'dead' }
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
    read: async (ref: ConnectionRef) => loginOf(await get(ref)),

    /** A new sign-in, which completes the connect links that wait for one. */
    async save(ref: ConnectionRef, source: 'capture' | 'import', cookies: Cookie[]) {
      const { userId, integration, account } = ref
      const secret = begin(source, cookies)
      const data = { kind: KIND, secret, config: configOf(cookies), connectedAt: now() }
      await connections.save({ userId, integration, account }, data)
    },

    /** Puts a reconnect's cookies in the place of the login that ended, if it is still there. */
    renew: (ref: ConnectionRef, ended: Login, { source, cookies, unproved }: Renewal) =>
      modify(ref, ended.id, ({ tried }) => ({
        secret: { ...begin(source, cookies, tried), unproved },
        status: 'connected',
      })),

    markProved: (ref: ConnectionRef, { id }: Login) =>
      modify(ref, id, ({ unproved, ...secret }) => (unproved ? { secret } : undefined)),

    markDead: (ref: ConnectionRef, { id }: Login) =>
      modify(ref, id, (_, status) =>
        status === 'connected' ? { status: 'needs_reconnect' } : undefined,
      ),

    storeChanges: (ref: ConnectionRef, { id }: Login, changes: Cookie[]) =>
      modify(ref, id, (stored) => {
        const cookies = applyChanges(stored.cookies, changes, now())
        const isSame = JSON.stringify(cookies) === JSON.stringify(stored.cookies)
        return isSame ? undefined : { secret: { ...stored, cookies } }
      }),
  }
}
