// The client that the suite starts: the SDK speaks MCP, and mcp-signins does all the signing in.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client'
import { codeOf } from '@workbench/common'
import { createSignIns, memoryStore, parseChallenge } from '@workbench/mcp-signins'
import { z } from 'zod'

const NAME = 'suite'
/** mcp-signins never starts a sign-in unasked. This is how often the person is willing to. */
const PATIENCE = 3

const url = z.url().parse(process.argv.at(-1))
const { MCP_CONFORMANCE_SCENARIO, MCP_CONFORMANCE_CONTEXT, MCP_CONFORMANCE_PROTOCOL_VERSION } =
  process.env
const { client_id: clientId, client_secret: clientSecret } = z
  .object({ client_id: z.string().optional(), client_secret: z.string().optional() })
  .parse(JSON.parse(MCP_CONFORMANCE_CONTEXT ?? '{}'))

const signIns = createSignIns({
  store: memoryStore(),
  callback: 'loopback',
  // The suite fixes this URL. Other scenarios would try to fetch it, and nobody serves it.
  ...(MCP_CONFORMANCE_SCENARIO === 'auth/basic-cimd' && {
    clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
  }),
})

let timesAsked = 0
async function signIn(challenge?: string) {
  if (++timesAsked > PATIENCE) throw new Error('The server keeps asking for a sign-in.')
  const app = clientId ? { clientId, clientSecret } : undefined
  const started = await signIns.start(NAME, url, app, { challenge })
  // The suite's authorization server consents at once, and redirects to the callback.
  await (await fetch(started.url)).text()
  const progress = await signIns.progress(started.id)
  if (progress?.state !== 'done') throw new Error(JSON.stringify(progress?.error))
}

async function signedFetch(target: string | URL, init?: RequestInit): Promise<Response> {
  function send(token: string) {
    const headers = new Headers(init?.headers)
    headers.set('authorization', `Bearer ${token}`)
    return fetch(target, { ...init, headers })
  }

  const token = await signIns.token(NAME, url)
  let response = await send(token)
  if (response.status === 401) {
    const renewed = await signIns.renew(NAME, token, url).catch((error) => {
      if (codeOf(error) !== 'EXPIRED') throw error
    })
    if (renewed) response = await send(renewed)
    if (renewed && response.status === 401) await signIns.rejected(NAME, renewed)
  }

  const challenge = response.headers.get('www-authenticate') ?? undefined
  const needsScope = parseChallenge(challenge ?? '').error === 'insufficient_scope'
  if (response.status !== 401 && !needsScope) return response
  await signIn(needsScope ? challenge : undefined)
  return signedFetch(target, init)
}

await signIn()
const client = new Client(
  { name: 'workbench-conformance', version: '1.0.0' },
  MCP_CONFORMANCE_PROTOCOL_VERSION === '2026-07-28'
    ? { versionNegotiation: { mode: { pin: '2026-07-28' } } }
    : {},
)
await client.connect(new StreamableHTTPClientTransport(new URL(url), { fetch: signedFetch }))
const { tools } = await client.listTools()
for (const { name } of tools) await client.callTool({ name, arguments: {} })
await client.close()
