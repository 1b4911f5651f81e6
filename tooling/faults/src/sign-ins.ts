import { authorize } from '@workbench/fixtures/oidc'
import type { Loss } from './checks.ts'
import type { Person, World } from './world.ts'

const KINDS = {
  plugin: {
    tool: 'notes_me',
    start: '/api/auth/plugin/notes/start',
    async asksToReconnect({ portal }: Person) {
      type Listed = { connections: { integration: string; status: string }[] }
      const { connections } = await portal<Listed>('GET', '/api/connections')
      return connections.some((it) => it.integration === 'notes' && it.status === 'needs_reconnect')
    },
  },
  remote: {
    tool: 'wiki__whoami',
    start: '/api/servers/wiki/sign-in',
    async asksToReconnect({ portal }: Person) {
      type Listed = { servers: { status: { state: string } }[] }
      const { servers } = await portal<Listed>('GET', '/api/servers')
      return servers[0]?.status.state === 'expired'
    },
  },
}

export type SignIn = Awaited<ReturnType<typeof createSignIn>>

/** A new user, signed in at the provider through a plugin or a remote server. */
export async function createSignIn(world: World, kind: keyof typeof KINDS, name: string) {
  const { tool, start, asksToReconnect } = KINDS[kind]
  const login = `${kind}-${name}`
  const person = await world.newPerson(login)
  const losses: Loss[] = []
  const calls = { answered: 0, failed: 0 }
  let workedAt = Date.now()
  let isLost = false

  async function connect() {
    const { url } = await person.portal<{ url: string }>('POST', start, {})
    const { pathname, searchParams } = await authorize(url, { login })
    // It names the provider itself, while the issuer that workbench knows is the recording front.
    searchParams.delete('iss')
    const headers = { cookie: person.cookie }
    await world.cluster.request('GET', `${pathname}?${searchParams}`, { headers })
  }

  async function call() {
    const startedAt = Date.now()
    const { result, error } = await person.run(tool).catch(() => ({ result: {}, error: 'CUT_OFF' }))
    const works = result !== undefined && 'sub' in result && result.sub === login
    calls[works ? 'answered' : 'failed']++
    if (works) workedAt = startedAt
    return { works, isEnded: error === 'NOT_CONNECTED' }
  }

  /** Calls that race on different replicas. If the sign-in has ended, its user signs in again. */
  async function round(): Promise<boolean> {
    const outcomes = await Promise.all([call(), call()])
    if (outcomes.some(({ isEnded }) => isEnded)) {
      if (!isLost) {
        const isShown = await asksToReconnect(person)
        losses.push({ login, workedAt, at: Date.now(), isShown })
      }
      isLost = true
      await connect()
      // Unless this works, a kill broke the new sign-in off, and the loss is still the same one.
      isLost = !(await call()).works
      return false
    }
    isLost = false
    return outcomes.every(({ works }) => works)
  }

  await connect()
  if (!(await round())) throw new Error(`${login} does not work, even before any fault.`)
  return { login, tool, key: person.key, losses, calls, round }
}
