import { temporaryStore } from '@workbench/store/testing'
import { createSignIn, createUsers } from '../src/index.ts'

export const MINUTE = 60_000
export const DAY = 24 * 60 * MINUTE

/** A store on a clock that the test moves, with an admin and a member. */
export async function createWorld({ reauthMs } = {}) {
  const clock = { time: 1 }
  const now = () => clock.time
  const store = await temporaryStore({ now, users: [] })
  const users = createUsers({ store: store.users, now })
  const signIn = createSignIn({ users, store, reauthMs, now })
  const owner = await users.add('owner@example.com', { admin: true })
  const ada = await users.add('ada@example.com')
  const sessionFor = async (user) => signIn.withLink((await signIn.links.issue(user.id)).token)
  return { ...signIn, signIn, clock, now, users, store, owner, ada, sessionFor }
}
