import { createPendingSignIns } from '@workbench/auth-oauth'
import { CodedError, isCodedError } from '@workbench/common'
import { memoryStore, type SignIns } from '@workbench/mcp-signins'
import { withoutKeys } from '../servers/keys.ts'
import { checkConsentUrl } from './consent-url.ts'
import type { Access, AccessContext } from './context.ts'
import { recentChallenge } from './status.ts'
import { withinTime } from './within-time.ts'

/** As long as mcp-signins remembers an attempt. */
const PENDING_MS = 60 * 60_000
const NEEDS_SETTINGS = ['NO_REGISTRATION', 'REGISTRATION_FAILED']

export interface PendingSignIn {
  userId: string
  serverId: string
  /** The URL of the page that the person came from. */
  returnTo: string
}

/** Gives the vendor's URL. Whatever stops it is stored, for the portal and for agents that wait. */
async function begin(context: AccessContext, access: Access, signIns: SignIns): Promise<string> {
  const { name, url, headers, issuer } = access.server
  const app = await context.appHomes.appOf(access.server)
  const challenge = recentChallenge(access.findings, context.now())
  try {
    const attempt = await signIns.start(name, url, app, { headers, issuer, challenge })
    await checkConsentUrl(attempt.url, access)
    await context.note(access, {
      access: 'sign_in',
      startedAt: context.now(),
      signInProblem: undefined,
      unreachable: undefined,
    })
    return attempt.url
  } catch (thrown) {
    if (!isCodedError(thrown)) throw thrown
    const error = withoutKeys(thrown, access.server)
    const { code, message } = error
    await context.note(access, {
      ...(code === 'NO_SIGN_IN' && {
        access: 'open',
        openAt: access.findings.openAt ?? context.now(),
        unreachable: undefined,
      }),
      startedAt: undefined,
      signInProblem: { code, message, at: context.now() },
    })
    throw error
  }
}

/** Takes a sign-in as far as the vendor's page and drops it, leaving any real one undisturbed. */
export async function rehearse(context: AccessContext, access: Access): Promise<void> {
  const { server, signIn, findings, reach } = access
  // Each rehearsal may register a client with the vendor, so one that would tell nothing is spared.
  const hasStarted = findings.startedAt !== undefined
  if (!findings.signInProblem && (signIn.signedIn || hasStarted)) return

  const hurried = { ...reach, confidential: withinTime(reach.confidential) }
  await begin(context, access, context.signInsOver(memoryStore(), hurried)).catch((error) => {
    if (!isCodedError(error) || !NEEDS_SETTINGS.includes(error.code)) throw error
    const url = context.urls.page(server.name)
    const message = `${error.message} The user can do that at ${url}`
    throw new CodedError(error.code, message, { details: { ...error.details, url } })
  })
}

/** Sends a person to the vendor, and stores the sign-in when they come back. */
export function createSignInFlow(context: AccessContext) {
  const pending = createPendingSignIns({
    records: context.records<PendingSignIn>('server-sign-in'),
    ttlMs: PENDING_MS,
    now: context.now,
  })
  const stateIn = (query: URLSearchParams) => query.get('state') ?? ''

  function fail(access: Access, error: CodedError): Promise<void> {
    const { code, message } = withoutKeys(error, access.server)
    return context.note(access, { signInProblem: { code, message, at: context.now() } })
  }

  return {
    async start(access: Access, returnTo: string): Promise<string> {
      const { userId, server } = access
      const url = await begin(context, access, context.signInsOf(access))
      const state = stateIn(new URL(url).searchParams)
      await pending.add(state, { userId, serverId: server.id, returnTo })
      return url
    },

    /** The sign-in that a callback's query belongs to. */
    find: (query: URLSearchParams) => pending.peek(stateIn(query)),

    /** Only for the user who began it, or anyone could have a colleague sign in for them. */
    claim: (userId: string, query: URLSearchParams) => pending.claim(stateIn(query), userId),

    /** A refusal or a failure becomes part of the status. Only `BAD_STATE` is thrown. */
    async finish(access: Access, query: URLSearchParams): Promise<void> {
      const signIns = context.signInsOf(access)
      const { state, error } = await signIns.finish(query)
      if (state === 'done') {
        const signIn = await signIns.get(access.server.name)
        if (signIn) await context.appHomes.learn(access.server, signIn)
        const cleared = { challenge: undefined, signInProblem: undefined, unreachable: undefined }
        await context.note(access, cleared)
      } else if (error) {
        await fail(access, new CodedError(error.code, error.message))
      }
    },

    fail,

    async signOut(access: Access): Promise<void> {
      await context.signInsOf(access).signOut(access.server.name)
      const known = access.signIn.signedIn && ({ access: 'sign_in' } as const)
      await context.note(access, { ...known, signInProblem: undefined })
    },
  }
}
