import { type Clock, CodedError } from '@workbench/common'
import { sql } from 'kysely'
import type { Engine } from './engines/engine.ts'
import { MIGRATIONS } from './migrations/index.ts'
import { checkKeyIsUnused, checkKeysAreKnown } from './sealing/key-check.ts'
import type { Sealer } from './sealing/sealer.ts'

/** Checks the version and the keys, and migrates. It is one transaction: a refusal changes nothing. */
export async function upgrade(
  engine: Engine,
  sealer: Sealer,
  migrations = MIGRATIONS,
  now: Clock = Date.now,
) {
  const { db, types } = engine
  const hasMigrated = await db.transaction().execute(async (trx) => {
    await engine.lockSchema(trx)
    await sql`create table if not exists migrations (name ${types.text} primary key)`.execute(trx)
    await sql`create table if not exists sealing_keys (id ${types.text} primary key)`.execute(trx)

    const applied = (await trx.selectFrom('migrations').select('name').execute()).map((m) => m.name)
    const unknown = applied.filter((name) => !Object.hasOwn(migrations, name))
    if (unknown.length > 0) {
      const message = `This database is from a newer version of workbench (migration ${unknown.join(', ')}). Upgrade workbench to open it.`
      throw new CodedError('STORE_TOO_NEW', message, { details: { unknown } })
    }
    const missingKeys = await checkKeysAreKnown(trx, sealer)

    const pending = Object.entries(migrations).filter(([name]) => !applied.includes(name))
    for (const [name, migrate] of pending) {
      await migrate(trx, types, engine.changes, sealer, now)
      await trx.insertInto('migrations').values({ name }).execute()
    }

    // Only now is every sealed column sure to exist.
    for (const id of missingKeys) await checkKeyIsUnused(trx, id)
    await trx
      .insertInto('sealing_keys')
      .values({ id: sealer.keyId })
      .onConflict((conflict) => conflict.doNothing())
      .execute()
    return applied.length > 0 && pending.length > 0
  })
  // A migration may have sealed what was stored in the clear.
  if (hasMigrated) engine.eraseOldPages?.()
}
