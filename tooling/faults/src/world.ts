import { connectAgent } from '@workbench/fixtures/agent'
import { startCluster } from '@workbench/fixtures/cluster'
import { freePort } from '@workbench/fixtures/http'
import { redeemLink, type Session, signIn } from '@workbench/fixtures/session'
import { startProvider } from './provider.ts'
import { startSite } from './site.ts'

export type World = Awaited<ReturnType<typeof startWorld>>
export type Person = Awaited<ReturnType<World['newPerson']>>
export type Keep = <Part extends { close(): Promise<unknown> }>(part: Part) => Part

/** What a tool call gives. */
export interface Outcome {
  result?: Record<string, unknown>
  error?: string
  reason?: string
}

/** Three replicas and the parties that they talk to. `keep` is told of all that must be closed. */
export async function startWorld(keep: Keep) {
  const port = await freePort()
  const provider = keep(await startProvider(`http://localhost:${port}`))
  const site = keep(await startSite())
  const plugins = { ...provider.plugins, ...site.plugins }
  const cluster = keep(await startCluster({ replicas: 3, port, plugins, env: provider.env }))

  async function personWith(session: Session) {
    const portal = session.mustRequest
    const { secret: key } = await portal<{ secret: string }>('POST', '/api/keys', {})
    const agent = await connectAgent(`${cluster.url}/mcp`, key)
    const run = (...call: Parameters<typeof agent.run>) => agent.run(...call) as Promise<Outcome>
    return { cookie: session.cookie, key, portal, run }
  }

  const admin = await personWith(await signIn(cluster))
  await admin.portal('POST', '/api/servers', { name: 'wiki', url: provider.mcpUrl, shared: true })

  async function newPerson(name: string) {
    const email = `${name}@example.com`
    const { link } = await admin.portal<{ link: string }>('POST', '/api/admin/users', { email })
    return personWith(await redeemLink(cluster, link))
  }

  return { cluster, provider, site, admin, newPerson }
}
