import { CodedError, type ErrorCode } from '@workbench/common'
import type { Actor } from '@workbench/core'
import type { NewKey, Servers } from '../servers/servers.ts'
import { examine } from './check.ts'
import type { AccessContext } from './context.ts'

/** Stores a server's new key only once the server has taken it, and keeps its other settings. */
export async function replaceKey(
  { context, servers }: { context: AccessContext; servers: Servers },
  person: Required<Actor>,
  name: string,
  key: NewKey,
): Promise<void> {
  const { before, after, save } = await servers.withKey(person, name, key)
  const current = await context.accessOf(person.id, before)
  const signIn = { signedIn: false, dead: false }
  const found = await examine(context, { ...current, server: after, signIn, findings: {} })

  if (found.access !== 'open') {
    const { code, message } = found.unreachable ?? {
      code: 'KEY_REFUSED',
      message: `${before.name} refused that key too, so it was not stored. Check it, and try again.`,
    }
    await context.note(current, { signInProblem: { code, message, at: context.now() } })
    throw new CodedError(code as ErrorCode, message)
  }
  await context.note({ ...current, server: await save() }, found)
}
