import { importCookies, toBrowserCookie, unexpired } from '@workbench/auth-cookie'
import { CodedError } from '@workbench/common'
import type { ConnectionTarget } from '../connections.ts'
import { createByHand } from './by-hand.ts'
import { isUnconfirmed, runOwnerOf } from './choices.ts'
import { connect, type Offer } from './connect.ts'
import { type CookieSessionOptions, createContext } from './context.ts'
import { createCredentials } from './credentials.ts'
import { cookieMode } from './mode.ts'
import { createReconnects } from './reconnect/reconnects.ts'
import { createConfirm } from './refusal.ts'
import { createSharing } from './sharing.ts'
import { findSiteAccount, type SiteAccount } from './site.ts'
import { slotsOf } from './slots.ts'
import { upgradedLogin } from './upgrade.ts'

type ConnectTarget = ConnectionTarget & Pick<Offer, 'force'>

/** Only `mode` and `import` are for agents. The rest is what a person does in the portal. */
export function createCookieSessions(options: CookieSessionOptions) {
  const context = createContext(options)
  const { definitions, browsers, logins, choices, cooldown, now } = context
  const sharing = createSharing(context)
  const byHand = createByHand(context)
  const reconnects = createReconnects(context, byHand, sharing)
  const { bind, ...vault } = createCredentials(context)
  const find = (target: ConnectionTarget) => findSiteAccount(context, target)

  /** A person has seen to the account, so its recipe may run again. */
  async function claim(site: SiteAccount) {
    await choices.set(site, { claimed: true })
    const choice = await choices.get(site)
    await cooldown.clear(runOwnerOf(site.ownerId, choice), choice.bindings)
  }

  async function connectWith(site: SiteAccount, offer: Offer) {
    const stored = await connect(context, site, offer)
    await sharing.refresh(site)
    if (offer.by === 'person') await claim(site)
    return { account: site.account, ...stored }
  }

  return {
    mode: cookieMode({ ...context, reconnects, sharing, confirm: createConfirm(context) }),
    vault,

    start: async (target: ConnectionTarget) => byHand.start(await find(target)),
    cancel: async (target: ConnectionTarget) => byHand.cancel(await find(target)),

    async capture({ force, ...target }: ConnectTarget) {
      const site = await find(target)
      return byHand.capture(site, (cookies, browser) =>
        connectWith(site, { cookies, by: 'person', browser, force }),
      )
    },

    /** `input` is anything that `importCookies` reads. */
    async import({ force, ...target }: ConnectTarget, input: unknown, by: 'person' | 'agent') {
      const site = await find(target)
      const { cookies, skipped } = importCookies(site.auth, input, now())
      return { ...(await connectWith(site, { cookies, by, force })), skipped }
    },

    async export(target: ConnectionTarget) {
      const site = await find(target)
      const login = await logins.read(site)
      if (login) return unexpired(login.cookies, now()).map(toBrowserCookie)
      const message = `You have no "${site.account}" account on ${site.integration}.`
      throw new CodedError('CONNECTION_NOT_FOUND', message)
    },

    async bind(target: ConnectionTarget, given: Record<string, string | null>) {
      const site = await find(target)
      const bindings = await bind(site, given)
      await claim(site)
      return bindings
    },

    async share(target: ConnectionTarget, shared: boolean) {
      const site = await find(target)
      await (shared ? sharing.start(site) : sharing.stop(site))
    },

    /** Gives an agent profile that was emptied the cookies of each shared site again. */
    async reshare(ownerId: string) {
      for (const { integration, account } of await choices.list(ownerId)) {
        const auth = (await definitions.byId(ownerId, integration))?.auth
        if (auth?.type === 'cookie') await sharing.refresh({ ownerId, integration, account, auth })
      }
    },

    async status(target: ConnectionTarget) {
      const site = await find(target)
      const login = await upgradedLogin(context, site)
      const choice = await choices.get(site)
      const owner = runOwnerOf(site.ownerId, choice)
      const hold = await cooldown.holdOn(owner, choice.bindings)
      return {
        account: site.account,
        session: login?.state ?? ('none' as const),
        browserAvailable: browsers.available(),
        connecting: await byHand.isOpen(site),
        shared: choice.sharedDomains.length > 0,
        hasRecipe: site.auth.reconnect !== undefined,
        slots: slotsOf(site.auth.reconnect),
        bindings: choice.bindings,
        /** The bindings were saved for an earlier login, and are not typed until saved again. */
        unconfirmed: login !== undefined && isUnconfirmed(choice, login),
        latestRun: (await cooldown.latest(owner)) ?? null,
        cooldownUntil: hold?.until ?? null,
        /** Set when the cooldown is another recipe's, which failed with the same vault entry. */
        heldBy: hold?.entry ? { entry: hold.entry, integration: hold.run.integration } : null,
      }
    },

    async close() {
      await Promise.all([reconnects.close(), byHand.close()])
    },
  }
}
