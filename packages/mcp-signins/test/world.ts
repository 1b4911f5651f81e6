import { startService } from '@workbench/fixtures/http'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { authorize, startOidc } from '@workbench/fixtures/oidc'
import { onTestFinished } from 'vitest'
import { createSignIns, memoryStore } from '../src/index.ts'

export const CALLBACK = 'https://host.example/callback'

export const hosted = (options) =>
  createSignIns({ store: memoryStore(), callback: { url: CALLBACK }, ...options })

/** An SDK-built server, protected by oidc-provider. */
export async function startProtected(options) {
  const oidc = await startOidc({ registration: true, resourceIndicators: true, ...options })
  const server = await startMcpServer({ oidc })
  return { oidc, server, close: () => Promise.all([server.close(), oidc.close()]) }
}

/** The query that the person comes back with. */
export const consent = async (started, options) =>
  (await authorize(started.url, options)).searchParams

export const signIn = async (signIns, ...args) =>
  signIns.finish(await consent(await signIns.start(...args)))

export const PRM = '/.well-known/oauth-protected-resource/mcp'
export const METADATA = '/.well-known/oauth-authorization-server'

/** An MCP server that is its own authorization server. Tests change `replies`, which is by path. */
export async function startVendor() {
  const replies = {}
  const service = await startService((request, response) => {
    const reply = replies[request.url] ?? { status: 404, body: 'Not found' }
    const {
      status = 200,
      headers,
      body = '',
    } = typeof reply === 'function' ? reply(request) : reply
    const isText = typeof body === 'string'
    return response
      .writeHead(status, { 'content-type': isText ? 'text/html' : 'application/json', ...headers })
      .end(isText ? body : JSON.stringify(body))
  })
  onTestFinished(service.close)
  const { url: origin, requests } = service
  const resource = { resource: `${origin}/mcp`, authorization_servers: [origin] }
  const metadata = {
    issuer: origin,
    authorization_endpoint: `${origin}/authorize`,
    token_endpoint: `${origin}/token`,
    registration_endpoint: `${origin}/register`,
  }
  Object.assign(replies, {
    '/mcp': { status: 401 },
    [PRM]: { body: resource },
    [METADATA]: { body: metadata },
    '/register': { status: 201, body: { client_id: 'registered' } },
    '/token': { body: { access_token: 'access', refresh_token: 'refresh' } },
  })
  const sentTo = (path) => requests.filter(({ url }) => url === path)
  return { origin, url: `${origin}/mcp`, replies, resource, metadata, requests, sentTo }
}

export const queryOf = (started) => Object.fromEntries(new URL(started.url).searchParams)

/** What such a vendor would send to the callback. */
export const answerTo = (started, more) =>
  new URLSearchParams({ code: 'code', state: queryOf(started).state, ...more })

export const signInAtVendor = async (signIns, ...args) =>
  signIns.finish(answerTo(await signIns.start(...args)))
