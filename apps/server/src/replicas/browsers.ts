import type { Agent, Browsers, Command, LoginBrowsers, UserBrowser } from '@workbench/browser'
import { watchOnReplica } from './live.ts'
import type { Replicas } from './replicas.ts'

const READ_ONLY = { readOnly: true }

/** The same browsers, wherever each runs. A private context opens only inside `atOwner` work. */
export function routeBrowsers(
  local: Browsers,
  replicas: Replicas,
): LoginBrowsers & Pick<Browsers, 'of'> {
  function routed<Args extends unknown[], Output>(
    name: string,
    methodOf: (userId: string, signal?: AbortSignal) => (...args: Args) => Promise<Output>,
    options?: typeof READ_ONLY,
  ) {
    const call = replicas.atOwner(
      `browser.${name}`,
      ({ userId, args }: { userId: string; args: Args }, signal) =>
        methodOf(userId, signal)(...args),
      options,
    )
    return (userId: string, signal?: AbortSignal) =>
      (...args: Args) =>
        call({ userId, args }, signal)
  }

  const run = routed(
    'run',
    (id, signal) => (agent: Agent, command: Command) => local.of(id).run(agent, command, signal),
  )
  const transfer = routed('transfer', (id) => local.of(id).transfer)
  const status = routed('status', (id) => local.of(id).status, READ_ONLY)
  const setControl = routed('setControl', (id) => local.of(id).setControl)
  const reset = routed('reset', (id) => local.of(id).reset)
  const checkView = routed('checkView', (id) => local.of(id).checkView, READ_ONLY)
  const agentCookies = routed('agentCookies', (id) => local.of(id).agentCookies, READ_ONLY)
  const replaceCookies = routed('replaceCookies', (id) => local.of(id).replaceCookies)
  const forgetSites = routed('forgetSites', (id) => local.of(id).forgetSites)
  const forgetLogin = routed(
    'forgetLogin',
    (id) => (account: string, domains: string[]) => local.forgetLogin(id, account, domains),
  )
  const copyLogin = routed(
    'copyLogin',
    (id) => (from: string, to: string) => local.copyLogin(id, from, to),
  )
  const dropLogin = routed('dropLogin', (id) => (account: string) => local.dropLogin(id, account))

  const of = (userId: string): UserBrowser => ({
    run: (agent, command, signal) => run(userId, signal)(agent, command),
    transfer: transfer(userId),
    status: status(userId),
    setControl: setControl(userId),
    reset: reset(userId),
    checkView: checkView(userId),
    agentCookies: agentCookies(userId),
    replaceCookies: replaceCookies(userId),
    forgetSites: forgetSites(userId),
    watch: (viewId, viewer) =>
      replicas.route(userId, {
        here: () => local.of(userId).watch(viewId, viewer),
        there: (holder) => watchOnReplica(replicas, holder, { userId, viewId }, viewer),
      }),
  })

  return {
    of,
    available: local.available,
    openPrivate: local.openPrivate,
    loginCookies: local.loginCookies,
    agentCookies: (userId) => agentCookies(userId)(),
    shareCookies: (userId, domains, cookies) => replaceCookies(userId)(domains, cookies),
    unshareCookies: (userId, domains) => forgetSites(userId)(domains),
    forgetLogin: (userId, account, domains) => forgetLogin(userId)(account, domains),
    copyLogin: (userId, from, to) => copyLogin(userId)(from, to),
    dropLogin: (userId, account) => dropLogin(userId)(account),
  }
}
