import { type Actor, CodedError } from '@workbench/common'
import type { CookieSessions } from '@workbench/connections'
import { DEFAULT_ACCOUNT } from '@workbench/core'
import type { TypedSlot } from '../views.ts'
import type { TypedValue } from './infer/recipe.ts'

export type Offered = TypedValue & TypedSlot & { isNew: boolean }

type Target = { userId: string; integration: string; account: string }
type Cookies = Pick<CookieSessions, 'vault' | 'bind' | 'status'>

/** Names a vault entry for each value: the one from an earlier login if it is the same, or a new one. */
export async function nameEntries(
  { vault }: Cookies,
  target: Target,
  typed: TypedValue[],
): Promise<Offered[]> {
  const { userId, integration, account } = target
  const entries = await vault.list(userId)
  const taken = new Set(entries.map(({ name }) => name))
  const owner = account === DEFAULT_ACCOUNT ? integration : `${integration} ${account}`
  const holds = async (name: string, { kind, value }: TypedValue) =>
    kind !== 'seed' &&
    entries.some((it) => it.name === name && it.kind === 'secret') &&
    (await vault.holds(userId, { name, value }))

  const offered: Offered[] = []
  for (const value of typed) {
    const plain = `${owner.slice(0, 38).trim()} ${value.label.toLowerCase()}`
    let entry = plain
    for (let count = 2; taken.has(entry) && !(await holds(entry, value)); count++)
      entry = `${plain} ${count}`
    offered.push({ ...value, entry, isNew: !taken.has(entry) })
    taken.add(entry)
  }
  return offered
}

/** Puts what was typed in the vault, and binds it. If any of that fails, the vault is as it was. */
export async function keepTyped(
  cookies: Cookies,
  target: Target,
  actor: Actor,
  typed: TypedValue[],
  seed = '',
) {
  const { vault } = cookies
  const { userId } = target
  const added: string[] = []

  async function put({ kind, entry: name, value, at }: Offered) {
    const isSeed = kind === 'seed'
    await vault.put(
      userId,
      { name, kind: isSeed ? 'totp' : 'secret', value: isSeed ? seed : value },
      actor,
    )
    added.push(name)
    // A code that was pasted into a row of boxes is not seen whole. The recipe's test checks that seed.
    if (!isSeed || value.length < 6 || (await vault.noteCode(userId, name, value, at))) return
    throw new CodedError(
      'NOT_A_TOTP_SEED',
      'This seed does not give the code that you typed, so nothing was kept. Check that it is the one for this site and account.',
    )
  }

  const offered = await nameEntries(cookies, target, typed)
  const seeds = offered.filter(({ kind }) => kind === 'seed')
  if (seeds.length > 0 && !seed.trim()) {
    const message =
      'You typed a one-time code, so workbench needs the seed that gave it. Paste the setup key or the otpauth:// link.'
    throw new CodedError('INVALID_REQUEST', `seed: ${message}`, {
      details: { issues: [{ path: 'seed', message }] },
    })
  }
  try {
    for (const each of new Set([...seeds, ...offered])) if (each.isNew) await put(each)
    const { slots, bindings: earlier, unconfirmed } = await cookies.status(target)
    // The site may have skipped a prompt this time, whose entry is still wanted.
    const kept = unconfirmed
      ? []
      : slots.flatMap(({ key }) => (earlier[key] ? [[key, earlier[key]]] : []))
    const given = offered.map(({ key, entry }) => [key, entry])
    await cookies.bind(target, Object.fromEntries([...kept, ...given]), actor)
  } catch (error) {
    for (const name of added) await vault.delete(userId, name, actor)
    throw error
  }
}
