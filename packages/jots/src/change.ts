import { CodedError, randomId } from '@workbench/common'
import type { Access, FileInfo, Jot, JotFile } from '@workbench/store'
import { createTally, invalid, MAX_PASSWORD_LENGTH } from './limits.ts'
import { hashPassword } from './password.ts'
import { filePath, INDEX, JOT_NAME } from './paths.ts'

export interface JotRequest {
  userId: string
  name: string
  /** A deploy makes the jot or replaces all its files. An update keeps those it does not name. */
  mode: 'deploy' | 'update'
  /** As it was, when absent; private for a new jot. A public jot changes only if this is given. */
  access?: Access
  password?: string
  /** The access that the edit began from. Nothing changes if the jot now has another. */
  was?: Access
  remove?: string[]
}

/** A request that has been checked, and is safe to store until its files arrive. */
export interface Change extends Omit<JotRequest, 'password'> {
  passwordHash?: string
  remove: string[]
}

export const noSuchJot = (name: string) =>
  new CodedError('JOT_NOT_FOUND', `You have no jot named "${name}".`)

export async function toChange({ password, remove = [], ...request }: JotRequest): Promise<Change> {
  if (!JOT_NAME.test(request.name)) {
    throw invalid('A name is up to 63 lower-case letters, digits and hyphens, as in "q3-report".')
  }
  if (password !== undefined && request.access !== 'password') {
    throw invalid('A password goes only with the access "password".')
  }
  if (password?.trim() === '') throw invalid('The password is blank.')
  if (password && password.length > MAX_PASSWORD_LENGTH) {
    throw invalid(`The password is longer than the limit of ${MAX_PASSWORD_LENGTH} characters.`)
  }
  const passwordHash = password && (await hashPassword(password))
  return { ...request, passwordHash, remove: remove.map(filePath) }
}

/** Who may see the jot after the change. Throws if the change may not be made. */
export function accessAfter(change: Change, before: Jot | undefined) {
  const { name, userId, mode } = change
  if (mode === 'update' && before?.userId !== userId) throw noSuchJot(name)
  if (before && before.userId !== userId) {
    throw new CodedError(
      'JOT_NAME_TAKEN',
      `"${name}" belongs to someone else. Choose another name.`,
    )
  }
  if (change.was && change.was !== before?.access) {
    throw new CodedError(
      'EDIT_CONFLICT',
      `The access to "${name}" was changed elsewhere after you opened it, so nothing was saved. Open it again to see what it is now.`,
    )
  }
  // A policy judges a call by its arguments, so a call that publishes must say so in them.
  if (before?.access === 'public' && !change.access) {
    throw new CodedError(
      'JOT_IS_PUBLIC',
      `"${name}" is public. Give access: "public" to publish this change too, or another access.`,
    )
  }

  const access = change.access ?? before?.access ?? 'private'
  const passwordHash =
    access === 'password' ? (change.passwordHash ?? before?.passwordHash) : undefined
  if (access === 'password' && !passwordHash) throw invalid('That access needs a password.')
  const isSame = before?.access === access && before.passwordHash === passwordHash
  return { access, passwordHash, accessId: isSame ? before.accessId : randomId('access') }
}

/** What the change removes, and what the jot then adds up to. Throws if that is no valid site. */
export function filesAfter(change: Change, put: JotFile[], existing: FileInfo[]) {
  const remove = change.mode === 'deploy' ? existing.map(({ path }) => path) : change.remove
  const sizes = new Map(existing.map(({ path, size }) => [path, size]))
  for (const path of new Set(remove)) {
    if (!sizes.delete(path)) throw invalid(`"${path}" cannot be deleted: the jot has no such file.`)
  }

  const given = new Set<string>()
  for (const { path, content } of put) {
    if (given.has(path)) throw invalid(`"${path}" is given twice.`)
    given.add(path)
    // Moved to the end, so that a refusal names a file of this change.
    sizes.delete(path)
    sizes.set(path, content.length)
  }

  const tally = createTally()
  for (const [path, size] of sizes) tally.add(path, size)
  if (!sizes.has(INDEX)) throw invalid(`A jot needs "${INDEX}" at its top, as its first page.`)
  return { remove, ...tally.total }
}
