import {
  type Clock,
  CodedError,
  codeOf,
  memoryRecords,
  messageOf,
  type Records,
  randomId,
} from '@workbench/common'
import { allowsIntegration, type PolicyOf } from '@workbench/policy'
import { DEFAULT_ACCOUNT, parseAccount } from './account.ts'
import type { Caller } from './caller.ts'
import type { Catalog } from './catalog/catalog.ts'
import type { SignInProblem } from './definitions/driver.ts'

// A wait that begins after the link's end must still learn that it was completed.
const KEEP_AFTER_EXPIRY_MS = 15 * 60_000

export interface ConnectLink {
  userId: string
  /** The integration's name. */
  integration: string
  account: string
  /** The name of the agent that asked. */
  agent: string
  agentId?: string
  /** The integration's auth type. */
  type?: string
  expiresAt: number
  /** When the account had last been connected, as of the link's making. */
  before?: number
  completed?: boolean
}

/** How a user's latest attempt to connect an integration failed. With no account, any may be meant. */
export type LinkFailure = SignInProblem & { account?: string }

export interface LinkState {
  status: 'PENDING' | 'CONNECTED' | 'EXPIRED'
  /** The account that was connected, where the integration can hold several. */
  account?: string
  /** What has stopped the sign-in since the link was made. The person may still mend it there. */
  problem?: SignInProblem
}

export type ConnectLinks = ReturnType<typeof createConnectLinks>

export interface ConnectLinkOptions {
  records: Records<ConnectLink>
  /** Every replica must share them. They are in memory by default. */
  failures?: Records<LinkFailure>
  ttlMs: number
  urlOf(id: string): string
  /** With it, a link ends when its agent does, or may no longer use the integration. */
  policyOf?: PolicyOf
  now?: Clock
}

/**
 * Links that an agent hands to its person. A link grants nothing: it is complete once its user
 * has signed that account in anew, by whatever means, so a sign-in flow need only report its failures.
 */
export function createConnectLinks(catalog: Catalog, options: ConnectLinkOptions) {
  const { records, ttlMs, urlOf, policyOf, now = Date.now } = options
  const { failures = memoryRecords<LinkFailure>({ now }) } = options
  const failureKey = (userId: string, integration: string) => `${userId}/${integration}`

  async function hasLostAgent({ agentId, userId, integration }: ConnectLink) {
    if (!policyOf || !agentId) return false
    const policy = await policyOf(agentId, userId)
    return !policy || !allowsIntegration(policy, integration)
  }

  async function stateOf(id: string, link: ConnectLink): Promise<LinkState> {
    const connected: LinkState = {
      status: 'CONNECTED',
      ...(link.type !== 'remote' && { account: link.account }),
    }
    if (link.completed) return connected
    const { userId, integration, account, before, expiresAt } = link
    const { accounts, signInProblem, checkStatus } = await catalog.integration(
      { userId, policy: {} },
      integration,
    )
    // Someone else may have replaced a shared server's key. The next look sees the outcome.
    void checkStatus?.()
    const at = accounts.find(
      (it) => it.account === account && it.status === 'connected',
    )?.connectedAt
    if (at !== undefined && at !== before && at < expiresAt) {
      await records.update(id, (stored) => ({ ...stored, completed: true }))
      return connected
    }
    if (now() >= expiresAt || (await hasLostAgent(link))) return { status: 'EXPIRED' }
    const failure = await failures.get(failureKey(userId, integration))
    const problem = failure && (failure.account ?? account) === account ? failure : signInProblem
    const isNew = problem && problem.at >= expiresAt - ttlMs
    return { status: 'PENDING', problem: isNew ? problem : undefined }
  }

  async function create(caller: Caller, integration: string, label?: string) {
    const { auth, accounts, signInProblem } = await catalog.integration(caller, integration)
    const { type } = auth
    if (type === 'none') {
      throw new CodedError('NO_SIGN_IN', `${integration} needs no sign-in. Its tools work now.`)
    }
    if (signInProblem?.code === 'CLIENT_REFUSED') {
      // Nothing that a person does at a link mends this.
      throw new CodedError(signInProblem.code, signInProblem.message)
    }
    const { userId, agent } = caller
    const account =
      parseAccount(label) ?? accounts.find((it) => it.isDefault)?.account ?? DEFAULT_ACCOUNT
    if (type === 'remote' && account !== DEFAULT_ACCOUNT) {
      const message = `${integration} is a remote server, which holds one sign-in. Leave out account.`
      throw new CodedError('INVALID_ARGS', message)
    }
    const before = accounts.find((it) => it.account === account)?.connectedAt
    const connectionId = randomId('con')
    const expiresAt = now() + ttlMs
    const link = {
      userId,
      integration,
      account,
      type,
      agent: agent.name,
      agentId: agent.id,
      expiresAt,
      before,
    }
    await records.put(connectionId, link, { userId, expiresAt: expiresAt + KEEP_AFTER_EXPIRY_MS })
    return { connectionId, type, url: urlOf(connectionId) }
  }

  /** What the link's page shows to the person who opened it. */
  async function open(userId: string, id: string) {
    const link = await records.get(id)
    if (link && link.userId !== userId) {
      throw new CodedError(
        'CONNECT_MISMATCH',
        'This link was made for someone else. Sign in as them, or ask your own agent for a link.',
      )
    }
    const status = link ? (await stateOf(id, link)).status : 'EXPIRED'
    if (!link || status === 'EXPIRED') {
      throw new CodedError(
        'CONNECT_EXPIRED',
        'This link has expired. Ask your agent for a new one.',
      )
    }
    const { integration, account, agent, expiresAt } = link
    return { status, integration, account, agent, expiresAt }
  }

  return {
    /** Waits on no other host, so a failed call can carry a link. */
    create,

    /** As `create`, but first makes sure that the link would lead somewhere. */
    async createChecked(caller: Caller, integration: string, label?: string) {
      await catalog.checkSignIn(caller, integration)
      return create(caller, integration, label)
    },

    /** To an agent, another user's link looks like one that does not exist. */
    async check(userId: string, id: string): Promise<LinkState> {
      const link = await records.get(id)
      if (link?.userId !== userId) return { status: 'EXPIRED' }
      return stateOf(id, link).catch((error) => {
        const code = codeOf(error)
        if (code !== 'INTEGRATION_NOT_FOUND') throw error
        return { status: 'PENDING', problem: { code, message: messageOf(error), at: now() } }
      })
    },

    /** Records how a step of connecting went. One with no failure ends the last failure. */
    async attempted(
      { userId, integration, account }: { userId: string; integration: string; account?: string },
      failure?: Omit<SignInProblem, 'at'>,
    ): Promise<void> {
      const key = failureKey(userId, integration)
      if (!failure) return void (await failures.delete(key))
      const stored = { ...failure, account: account?.trim().normalize() || undefined, at: now() }
      await failures.put(key, stored, { userId, expiresAt: now() + ttlMs })
    },

    open,

    /** Turns a link to an account that the user does not have yet, so that it replaces none. */
    async moveToNewAccount(userId: string, id: string, label: string) {
      const { status, integration } = await open(userId, id)
      const { auth, accounts } = await catalog.integration({ userId, policy: {} }, integration)
      const account = parseAccount(label)
      if (status !== 'PENDING' || auth.type === 'remote') {
        throw new CodedError('INVALID_REQUEST', 'This link cannot add another account.')
      }
      if (!account || accounts.some((it) => it.account === account)) {
        throw new CodedError('INVALID_ARGS', 'Choose a label that none of your accounts has.')
      }
      await records.update(id, (stored) => ({ ...stored, account, before: undefined }))
      return { account }
    },
  }
}
