import { isCodedError } from '@workbench/common'
import type pg from 'pg'
import { explain, outage } from './failures.ts'
import { WAIT_MS, type Waits } from './waits.ts'

/**
 * The advisory lock is held by a replica that is migrating, which is worth the wait. Behind a pooler
 * the process ids are made up, and then any answer counts.
 */
const IS_AT_WORK = `select 1 where pg_backend_pid() <> $1 or exists (
  select from pg_stat_activity where pid = $2 and state = 'active'
  and (wait_event_type is distinct from 'Lock' or wait_event = 'advisory'))`
/**
 * A session that waits for a lock does not notice that its client has gone. Left alone, such
 * sessions would use up the server's connections, and write once the lock is free.
 */
const CANCEL = 'select pg_cancel_backend($2) where pg_backend_pid() = $1'

type Run = (query: string | pg.QueryConfig, values?: unknown[]) => Promise<pg.QueryResult>

/** A pool on which nothing waits long for a database that is frozen, locked or gone. */
export interface WatchedPool {
  connect(): Promise<{ query: Run; release(discard?: boolean): void }>
  query: Run
  end(): Promise<void>
  isEnding(): boolean
}

/** pg sets this as it connects, and its types leave it out. */
const pidOf = (client: pg.ClientBase) => (client as { processID?: number }).processID

export function createPool(
  driver: typeof pg,
  config: pg.PoolConfig,
  waits: Waits,
  onError: (error: Error) => void,
): WatchedPool {
  const pool = new driver.Pool(config)
  // An 'error' that nobody hears ends the process, and the pool listens only to idle clients.
  pool.on('connect', (client) => client.on('error', onError))
  pool.on('error', () => {})

  function gaveUp(ms: number) {
    waits.gaveUp()
    return outage('STORE_UNAVAILABLE', new Error(`No answer came in ${ms / 1000} s`))
  }

  /**
   * Runs `text` about a client's session, on a new connection, since the pool's may all be stuck.
   * Gives whether it found a row in time.
   */
  async function ask(text: string, about: pg.PoolClient, ms: number): Promise<boolean> {
    const asker = new driver.Client({
      ...config,
      connectionTimeoutMillis: ms,
      query_timeout: ms,
    }).on('error', () => {})
    try {
      await asker.connect()
      return (await asker.query(text, [pidOf(asker), pidOf(about)])).rowCount === 1
    } catch {
      return false
    } finally {
      void asker.end()
    }
  }

  /** A statement may take as long as it needs, provided that the server is seen working on it. */
  function watch<T>(client: pg.PoolClient, statement: Promise<T>): Promise<T> {
    const ms = waits.ms()
    return new Promise((resolve, reject) => {
      let wasAtWork = true
      const timer = setInterval(async () => {
        if (!wasAtWork) {
          clearInterval(timer)
          void ask(CANCEL, client, WAIT_MS)
          return reject(gaveUp(ms))
        }
        wasAtWork = false
        if (await ask(IS_AT_WORK, client, ms / 2)) wasAtWork = true
      }, ms / 2)
      statement.then(resolve, reject).finally(() => clearInterval(timer))
    })
  }

  function checkOut(): Promise<pg.PoolClient> {
    const ms = waits.ms()
    return new Promise((resolve, reject) => {
      let isLate = false
      const timer = setTimeout(() => {
        isLate = true
        reject(gaveUp(ms))
      }, ms)
      pool
        .connect()
        .then(
          (client) => (isLate ? client.release() : resolve(client)),
          (cause) => reject(outage('STORE_UNAVAILABLE', cause)),
        )
        .finally(() => clearTimeout(timer))
    })
  }

  async function connect() {
    const client = await checkOut()
    let lost: unknown
    const query: Run = async (text, values) => {
      // A rollback follows a failure, and must neither wait again nor hide the cause.
      if (lost) throw lost
      try {
        const result = await watch(client, client.query(text, values))
        waits.succeeded()
        return result
      } catch (thrown) {
        if (thrown instanceof driver.DatabaseError) {
          if (thrown.severity === 'ERROR') throw explain(thrown)
          lost = explain(thrown)
        } else lost = isCodedError(thrown) ? thrown : outage('STORE_UNAVAILABLE', thrown)
        throw lost
      }
    }
    return { query, release: (discard = false) => client.release(discard || Boolean(lost)) }
  }

  return {
    connect,
    async query(text, values) {
      const { query, release } = await connect()
      try {
        return await query(text, values)
      } finally {
        release()
      }
    },
    end: () => pool.end(),
    isEnding: () => pool.ending,
  }
}
