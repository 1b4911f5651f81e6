import { type Actor, CodedError, codeOf, createKeyedQueue, createQueue } from '@workbench/common'
import { parseAccount } from '@workbench/core'
import { manageableSite, visibleSite } from '../find.ts'
import type { SitesOptions } from '../options.ts'
import type { LoginProgress, OpenWindow } from '../views.ts'
import { type Attempt, type Claim, conclude } from './conclude.ts'
import { keepTyped, nameEntries, type Offered } from './keep.ts'
import { lookWhenSettled } from './notice.ts'
import { fittingSlots } from './slots.ts'
import { openWatched } from './window.ts'

const HOLD_MINUTES = 10

/** One person's login to one account of a site. */
export interface LoginRequest {
  userId: string
  integration: string
  account?: string
  actor: Actor
}

/** Logins that are watched. They live in the memory of the process that has the person's browser. */
export interface WatchedLogins {
  /** Opens the window, or finds the open one. */
  start(request: LoginRequest & { learn?: boolean }): Promise<OpenWindow>
  progress(request: LoginRequest): Promise<LoginProgress>
  /** The person says that they are in. */
  finish(request: LoginRequest & Claim): Promise<LoginProgress>
  /** Puts what was typed in the vault, and binds it. */
  keep(request: LoginRequest & { seed?: string }): Promise<{ kept: true }>
  /** Closes the window, and forgets what was typed. */
  end(request: LoginRequest): Promise<{ ended: true }>
}

interface Open {
  attempt: Attempt
  isChecking: boolean
  check(claim?: Claim): Promise<void>
}

interface Login {
  userId: string
  open?: Open
  connected?: { account: string; typed: Offered[] }
  stop(): Promise<void>
}

const keyOf = ({ userId, integration, account = '' }: LoginRequest) =>
  JSON.stringify([userId, integration.toLowerCase(), account])

function windowOf({ attempt }: Open): OpenWindow {
  const { viewId = '', expiresAt } = attempt.window.browser
  return { viewId, expiresAt: expiresAt() }
}

function progressOf({ open, connected }: Partial<Login> = {}): LoginProgress {
  if (open) return { state: open.isChecking ? 'checking' : 'waiting', ...windowOf(open) }
  if (!connected) return { state: 'none' }
  const typed = connected.typed.map(({ key, label, kind, entry }) => ({ key, label, kind, entry }))
  return { state: 'connected', account: connected.account, typed }
}

export function createWatchedLogins(options: SitesOptions): WatchedLogins {
  const { editor, cookies, log } = options
  const logins = new Map<string, Login>()
  const turns = createKeyedQueue()

  /** Names the account first, so that a login is found with or without its label. */
  const atOwner = <Input extends LoginRequest, Output>(
    name: string,
    work: (request: Input) => Promise<Output>,
  ) =>
    options.atOwner(name, async (request: Input) => {
      const account = parseAccount(request.account) ?? (await cookies.accountOf(request))
      return work({ ...request, account })
    })

  async function forget(key: string, login = logins.get(key)) {
    if (logins.get(key) === login) logins.delete(key)
    await login?.stop()
  }

  // What was typed must stay within reach after the browser has closed.
  options.keepOwner({
    isOpen: (userId) => [...logins.values()].some((it) => it.userId === userId),
    async abandon(userId) {
      for (const [key, login] of logins) if (login.userId === userId) await forget(key)
    },
  })

  async function isToLearn({ actor, integration, learn }: LoginRequest & { learn?: boolean }) {
    if (learn) return Boolean(await manageableSite(editor, actor, integration))
    const { spec, owner } = await visibleSite(editor, actor, integration)
    return spec.gaps === undefined && (owner !== 'everyone' || actor.admin)
  }

  async function begin(request: LoginRequest, learn: boolean): Promise<Open> {
    const { actor, userId, integration, account } = request
    const key = keyOf(request)
    const { name, spec } = await visibleSite(editor, actor, integration)
    const url = learn ? spec.url : spec.auth.loginUrl
    const window = await openWatched(cookies, { userId, integration, account }, url)
    const watching = new AbortController()
    const oneAtATime = createQueue()
    let expiry: NodeJS.Timeout | undefined

    async function check(claim?: Claim) {
      if (watching.signal.aborted) return
      const concluded = await conclude(options, open.attempt, claim)
      if (!concluded) return
      const { auth } = (await visibleSite(editor, actor, name)).spec
      const target = { userId, integration, account: concluded.account }
      const typed = await nameEntries(cookies, target, fittingSlots(auth, concluded.typed))
      watching.abort()
      await window.close()
      Object.assign(login, { open: undefined, connected: { account: target.account, typed } })
      expiry = setTimeout(() => forget(key, login), HOLD_MINUTES * 60_000).unref()
    }

    const onChecking = () => Object.assign(open, { isChecking: true })
    const open: Open = {
      attempt: { actor, name, window, learn, signal: watching.signal, onChecking },
      isChecking: false,
      check: (claim) =>
        oneAtATime(() => check(claim).finally(() => Object.assign(open, { isChecking: false }))),
    }
    const login: Login = {
      userId,
      open,
      async stop() {
        watching.abort(new CodedError('NO_LOGIN_OPEN', `The login to ${name} has been closed.`))
        clearTimeout(expiry)
        login.connected = undefined
        await window.close()
      },
    }
    logins.set(key, login)

    // The message may quote a page, so only the code is logged. `finish` gives the person all of it.
    const onError = (error: unknown) =>
      watching.signal.aborted ||
      log.warn({ userId, integration, reason: codeOf(error) }, 'A login was not checked')
    void lookWhenSettled(window, () => open.check().catch(onError), watching.signal)
    window.browser.closed
      .then(() => (watching.signal.aborted ? undefined : forget(key, login)))
      .catch(onError)
    return open
  }

  return {
    start: atOwner('site.login.start', (request) =>
      turns.run(keyOf(request), async () => {
        const learn = await isToLearn(request)
        const open = logins.get(keyOf(request))?.open
        if (open && (open.attempt.learn || !learn)) return windowOf(open)
        await forget(keyOf(request))
        return windowOf(await begin(request, learn))
      }),
    ),

    progress: atOwner('site.login.progress', async (request) =>
      progressOf(logins.get(keyOf(request))),
    ),

    finish: atOwner('site.login.finish', async ({ force, ...request }) => {
      const login = logins.get(keyOf(request))
      if (!login)
        throw new CodedError(
          'NO_LOGIN_OPEN',
          `No login to ${request.integration} is open. Start again.`,
        )
      await login.open?.check({ force })
      return progressOf(logins.get(keyOf(request)))
    }),

    keep: atOwner('site.login.keep', ({ seed, ...request }) =>
      turns.run(keyOf(request), async () => {
        const { userId, integration, actor } = request
        const { connected } = logins.get(keyOf(request)) ?? {}
        // The recipe may have been changed or recorded again since.
        const { auth } = (await visibleSite(editor, actor, integration)).spec
        const typed = fittingSlots(auth, connected?.typed ?? [])
        if (!connected || typed.length === 0) {
          const message = `workbench holds nothing that you typed for ${integration}: it forgets after ${HOLD_MINUTES} minutes. Log in again, or add the password to your vault.`
          throw new CodedError('NO_LOGIN_OPEN', message)
        }
        await keepTyped(
          cookies,
          { userId, integration, account: connected.account },
          actor,
          typed,
          seed,
        )
        connected.typed = []
        return { kept: true as const }
      }),
    ),

    end: atOwner('site.login.end', async (request) => {
      await turns.run(keyOf(request), () => forget(keyOf(request)))
      return { ended: true as const }
    }),
  }
}
