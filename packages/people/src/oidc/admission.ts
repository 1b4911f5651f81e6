import { CodedError, codeOf, type Records } from '@workbench/common'
import type { User } from '@workbench/store'
import type { Accounts } from '../accounts/accounts.ts'
import { parseEmail, type Users } from '../users.ts'
import type { Profile } from './provider.ts'

export interface AdmissionOptions {
  users: Users
  accounts: Accounts
  /** User ids by identity. An entry may be out of date, so it is checked against the account. */
  records: Records<string>
  allowedDomains: readonly string[]
  /** Told when an identity first gets an account, and whether that was made for it. */
  onLinked?(user: User, how: { isNewUser: boolean }): void | Promise<void>
}

/** Decides which user a person from the provider is. Their email counts only the first time. */
export function createAdmission(options: AdmissionOptions) {
  const { users, accounts, records, allowedDomains, onLinked } = options

  async function userWithEmail({ verifiedEmail, subject }: Profile) {
    if (!verifiedEmail) {
      throw new CodedError('EMAIL_NOT_VERIFIED', `Subject ${subject} has no verified email.`)
    }
    const email = parseEmail(verifiedEmail)
    const invited = await users.findByEmail(email)
    if (invited) return { user: invited, isNewUser: false }
    if (!allowedDomains.some((domain) => email.endsWith(`@${domain}`))) {
      throw new CodedError('NOT_INVITED', `${email} is neither invited nor in an allowed domain.`)
    }
    try {
      return { user: await users.add(email, {}, undefined), isNewUser: true }
    } catch (error) {
      if (codeOf(error) !== 'USER_EXISTS') throw error
      return { user: await users.byEmail(email), isNewUser: false }
    }
  }

  return async function admit(profile: Profile): Promise<User> {
    const identity = { issuer: profile.issuer, subject: profile.subject }
    const key = JSON.stringify([identity.issuer, identity.subject])
    const knownId = await records.get(key)
    const isKnown = knownId !== undefined && (await accounts.isBoundTo(knownId, identity))
    const { user, isNewUser } = isKnown
      ? { user: await users.byId(knownId), isNewUser: false }
      : await userWithEmail(profile)

    if (user.suspended) throw new CodedError('USER_SUSPENDED', `${user.email} is suspended.`)
    if (!(await accounts.bind(user.id, identity))) {
      throw new CodedError(
        'IDENTITY_MISMATCH',
        `${user.email} belongs to another identity. If this is the same person, run \`workbench user unlink ${user.email}\`.`,
      )
    }
    await records.put(key, user.id, { userId: user.id })
    if (!isKnown) await onLinked?.(user, { isNewUser })
    return user
  }
}
