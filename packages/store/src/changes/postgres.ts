import { randomUUID } from 'node:crypto'
import { EventEmitter, once } from 'node:events'
import { sql } from 'kysely'
import type { Client } from 'pg'
import type { WatchedPool } from '../engines/postgres-pool.ts'
import { unescapeRow } from '../engines/text.ts'
import type { ChangeSource } from './source.ts'

const CHANNEL = 'workbench_changes'
const ECHO_TIMEOUT_MS = 5000

const NOTIFY_FUNCTION = `create or replace function notify_change() returns trigger
  language plpgsql as $$ begin
    perform pg_notify('${CHANNEL}', coalesce(to_jsonb(old), to_jsonb(new)) ->> tg_argv[0]);
    return null;
  end $$`

/** Listens on a connection of its own, which the first read opens. */
export function postgresChanges(pool: WatchedPool, createClient: () => Client): ChangeSource {
  const echoChannel = `workbench_${randomUUID().replaceAll('-', '')}`
  const echoes = new EventEmitter()
  const changed = new Set<string>()
  let listener: Client | undefined

  async function listen() {
    listener = createClient()
    listener.on('error', close).on('notification', ({ channel, payload = '' }) => {
      if (channel === echoChannel) echoes.emit(payload)
      // A row that belongs to nobody sends an empty payload.
      else if (payload) changed.add(String(unescapeRow({ payload }).payload))
    })
    await Promise.all([
      listener.connect(),
      listener.query(`listen ${CHANNEL}; listen ${echoChannel}`),
    ])
  }

  /**
   * Notifications come in the order of their commits, so once our own is back, none before it is
   * missing. Silence would prove nothing: a dead link or a pooler drops them without a word.
   */
  async function awaitEcho() {
    const id = randomUUID()
    await Promise.all([
      once(echoes, id, { signal: AbortSignal.timeout(ECHO_TIMEOUT_MS) }),
      pool.query('select pg_notify($1, $2)', [echoChannel, id]),
    ])
  }

  function close() {
    listener?.end().catch(() => {})
    listener = undefined
  }

  return {
    close,

    async watch(db, tables) {
      const run = (statement: string) => sql.raw(statement).execute(db)
      await run(NOTIFY_FUNCTION)
      for (const { table, userColumn, quietColumn: quiet } of tables) {
        const notify = `execute function notify_change('${userColumn}')`
        const unlessQuiet = quiet ? `when (old.${quiet} is not distinct from new.${quiet})` : ''
        await run(`create trigger added_or_removed after insert or delete on ${table}
          for each row ${notify}`)
        await run(`create trigger updated after update on ${table}
          for each row ${unlessQuiet} ${notify}`)
      }
    },

    async read() {
      if (pool.isEnding()) throw new Error('The store is closed.')
      try {
        if (!listener) return void (await listen())
        await awaitEcho()
      } catch (error) {
        close()
        throw error
      }
      const users = [...changed]
      changed.clear()
      return users
    },
  }
}
