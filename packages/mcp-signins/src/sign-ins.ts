import { createAttempts } from './attempts.ts'
import { withDefaults } from './context.ts'
import { finish } from './finish.ts'
import { forUrl } from './record.ts'
import { start } from './start.ts'
import { createAccessTokens, isDead, revoke, slotId } from './tokens.ts'
import type { SignIns, SignInsOptions, Status } from './types.ts'

/** An instance keeps nothing outside its store, so it is cheap to make one for each request. */
export function createSignIns(options: SignInsOptions): SignIns {
  const context = withDefaults(options)
  const { store, refresher, now, onChange } = context
  const attempts = createAttempts(context)

  async function status(name: string, url: string): Promise<Status> {
    const cached = await store.cached(name)
    // If the cached sign-in is dead or for another URL, another process may have just replaced it.
    const isSuspect = cached && (isDead(cached, now()) || !forUrl(cached, url))
    const record = forUrl(isSuspect ? await store.signIns.get(name) : cached, url)
    if (!record) return { signedIn: false, dead: false }
    return { signedIn: true, dead: isDead(record, now()), at: record.at }
  }

  /** Gives the sign-in that it removed. */
  const remove = (name: string) =>
    attempts.locked(name, async () => {
      await attempts.cancelNewest(name)
      const record = await store.signIns.get(name)
      await store.signIns.delete(name)
      return record
    })

  return {
    ...createAccessTokens(context),
    start: (name, url, app, rest) => start(context, attempts, { ...rest, name, url, app }),
    finish: (params) => finish(context, attempts, params),
    progress: attempts.progress,
    status,
    signedIn: async (name, url) => (await status(name, url)).signedIn,
    forget: async (name) => void (await remove(name)),

    async cancel(id) {
      const progress = await attempts.progress(id)
      if (progress) await attempts.locked(progress.server, () => attempts.cancel(id))
    },

    async get(name) {
      const stored = await store.signIns.get(name)
      if (!stored) return undefined
      const { revision, failure, begun, reusable, ...record } = stored
      return { ...record, dead: isDead(record, now()) }
    },

    async rename(from, to) {
      if (from === to) return
      // A refresh under way holds the only copy of a rotated token, so it must be stored first.
      await refresher.exclusive({ id: slotId(store, from) }, () =>
        attempts.locked(from, async () => {
          await attempts.cancelNewest(from)
          const record = await store.signIns.get(from)
          if (!record) return
          await store.signIns.put(to, record)
          await store.signIns.delete(from)
        }),
      )
    },

    async signOut(name) {
      const record = await remove(name)
      onChange?.(name)
      if (record) await revoke(context, record, record)
    },
  }
}
