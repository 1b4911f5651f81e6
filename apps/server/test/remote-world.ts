import { connectAgent } from '@workbench/fixtures/agent'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { redeemLink, signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { expect } from 'vitest'

export const CALLBACK = '/api/auth/mcp/callback'

/**
 * Sends a request that a fixture has seen to another server. Node's fetch refuses a stated length
 * if an earlier file in this worker has loaded undici, so that is left out.
 */
export function passOn(url, { method, headers: { 'content-length': _length, ...headers }, body }) {
  return fetch(url, { method, headers, body: body || undefined })
}

/** A workbench and its owner, with ways to add people and servers. `close` ends them all. */
export async function startWorld(options) {
  const workbench = await startWorkbench(options)
  const parts = [workbench]
  const keep = async (starting) => {
    const part = await starting
    parts.push(part)
    return part
  }
  const owner = personWith(await signIn(workbench))
  let invited = 0

  function personWith(session, id) {
    const { request } = session
    const person = {
      id,
      request,
      add: (name, url, rest) => request('POST', '/api/servers', { name, url, ...rest }),
      servers: async () => (await request('GET', '/api/servers')).body.servers,
      check: async (name) => (await request('POST', `/api/servers/${name}/check`)).body.status,
      start: (name) => request('POST', `/api/servers/${name}/sign-in`, {}),
      key: async (fields = {}) => (await request('POST', '/api/keys', fields)).body.secret,
      agent: async (path = '/mcp', kind = 'v2') =>
        keep(connectAgent(workbench.url + path, await person.key(), kind)),

      /** Opens a vendor's redirect in this person's browser, and gives where it leads. */
      async comeBack({ pathname, search }) {
        const headers = { cookie: session.cookie }
        const reply = await workbench.request('GET', pathname + search, { headers })
        return reply.headers.get('location')
      },

      /** With an `account`, it starts at the route that plugins use too. */
      async signIn(name, { account, ...options } = {}) {
        const path = `/api/auth/plugin/${name}/start?account=${account}`
        const { body } = await (account ? request('POST', path, {}) : person.start(name))
        expect(body).toHaveProperty('url')
        return person.comeBack(await authorize(body.url, options))
      },
    }
    return person
  }

  return {
    workbench,
    owner,
    keep,

    async newPerson({ admin = false } = {}) {
      const email = `person${++invited}@example.com`
      const { user, link } = (await owner.request('POST', '/api/admin/users', { email, admin }))
        .body
      return { email, ...personWith(await redeemLink(workbench, link), user.id) }
    },

    openServer: () => keep(startMcpServer()),

    /** An SDK-built server behind oidc-provider, which also knows an app for this workbench. */
    async protectedServer(options) {
      const redirectUris = [workbench.url + CALLBACK]
      const defaults = { registration: true, resourceIndicators: true, redirectUris }
      const oidc = await keep(startOidc({ ...defaults, ...options }))
      return { oidc, ...(await keep(startMcpServer({ oidc }))) }
    },

    async close() {
      for (const part of parts.toReversed()) await part.close()
    },
  }
}

/** An `intercept` with which a server names itself as its authorization server. */
export function asOwnIssuer({ url, origin }, metadata) {
  const documents = {
    '/.well-known/oauth-protected-resource/mcp': { resource: url, authorization_servers: [origin] },
    '/.well-known/oauth-authorization-server': {
      issuer: origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      ...metadata,
    },
  }
  return (request) => documents[request.url] && Response.json(documents[request.url])
}

/** Makes a protected server answer each registration with a plain 403. */
export function refuseClients(server) {
  const serve = asOwnIssuer(server, { registration_endpoint: `${server.origin}/register` })
  server.controls.intercept = (request) =>
    request.url === '/register' ? new Response('Forbidden', { status: 403 }) : serve(request)
}

/** Makes a server refuse any other Authorization header than the `key` of what it gives. */
export function demandKey(server, key, status = 401) {
  const lock = { key }
  server.controls.intercept = ({ headers }) =>
    headers.authorization === lock.key ? undefined : new Response('Bad key', { status })
  return lock
}

/** Calls a tool through a relay, and parses its answer. */
export const whoami = async (agent) => (await agent.call('whoami')).sub
