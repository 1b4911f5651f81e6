import { type Dial, type OutboundProxy, type Resolve, systemDial } from '@workbench/egress'
import type { BlocklistSource } from './blocklist.ts'
import { boundResolve } from './bounded-resolve.ts'
import { type Chromium, startChromium } from './chromium.ts'
import { type ContextOptions, type GuardedContext, openGuardedContext } from './guarded-context.ts'
import type { Never } from './own.ts'
import type { Policy } from './policy.ts'
import { startProxy } from './proxy.ts'
import { createScratch } from './scratch.ts'
import { startSystemResolver } from './system-resolver.ts'

export interface LaunchOptions {
  executablePath: string
  /** Chromium's sandbox. On by default, except for root, for whom Chromium refuses it. */
  sandbox?: boolean | undefined
  /** Closes targets to every context, whatever its policy. */
  never?: Never | undefined
  /** Closes domains to every context. It is asked for each connection, and four times a second. */
  blocklist?: BlocklistSource | undefined
  /** A page that holds more memory than this is ended. Without it, there is no cap. */
  pageMemoryMb?: number | undefined
  /** Replaces the machine's resolver. The bounds on lookups still apply. */
  resolve?: Resolve | undefined
  /** Replaces the direct connection to addresses that passed the checks. */
  dial?: Dial | undefined
  /** Opens the connections in place of `dial`. */
  proxy?: OutboundProxy | undefined
}

export interface GuardedBrowser {
  newContext(policy: Policy, options?: ContextOptions): Promise<GuardedContext>
  /** Resolves when the browser is gone and cleaned up after, be it closed or crashed. */
  closed: Promise<void>
  close(): Promise<void>
}

/** Throws `BROWSER_LAUNCH_FAILED` when Chromium does not start. */
export async function launchGuarded(options: LaunchOptions): Promise<GuardedBrowser> {
  const { executablePath, sandbox = process.getuid?.() !== 0, never, dial = systemDial } = options
  const health = new AbortController()
  const failClosed = () => health.abort()

  const scratch = await createScratch()
  const resolver = options.resolve ? { resolve: options.resolve } : startSystemResolver()
  // For Chromium's own traffic, and for a context that was made without a policy.
  const denyAll = await startProxy({
    connect: () => Promise.reject(new Error('This context has no policy.')),
    onDeath: failClosed,
  })

  async function cleanUp(): Promise<void> {
    denyAll.close()
    if ('close' in resolver) resolver.close()
    await scratch.remove()
  }

  let chromium: Chromium
  try {
    chromium = await startChromium({
      executablePath,
      sandbox,
      proxy: denyAll,
      scratch: scratch.path,
      pageMemoryMb: options.pageMemoryMb,
    })
  } catch (error) {
    await cleanUp()
    throw error
  }

  const { browser } = chromium
  const closed = new Promise((resolve) => browser.once('disconnected', resolve))
    // Chromium disconnects before it exits, and this waits for the exit.
    .then(() => browser.close())
    .then(cleanUp, cleanUp)

  async function close(): Promise<void> {
    await Promise.allSettled([browser.close(), closed])
  }
  health.signal.addEventListener('abort', close)
  if (health.signal.aborted) await close()

  const network = { resolve: boundResolve(resolver.resolve), dial, never, proxy: options.proxy }
  const host = { ...chromium, network, blocklist: options.blocklist, failClosed }
  return {
    newContext: (policy, contextOptions) => openGuardedContext(host, policy, contextOptions),
    closed,
    close,
  }
}
