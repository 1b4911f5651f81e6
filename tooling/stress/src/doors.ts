import { connectAgent } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { asJson, startMcpServer } from '@workbench/fixtures/mcp-server'
import { signIn } from '@workbench/fixtures/session'
import { onTestFinished } from 'vitest'
import { type CappedOptions, startCapped } from './harness.ts'

/** A plugin with one write tool, `/c` and Git, all of which lead to `url`. */
export const shopPlugin = (url: string) => ({
  'shop/manifest.ts': `export default ${JSON.stringify({
    name: 'shop',
    version: '1.0.0',
    auth: {
      type: 'apikey',
      headerName: 'X-Key',
      allowedHosts: ['127.0.0.1'],
      fields: [{ key: 'key', label: 'Key', secret: true }],
    },
    proxy: { baseUrl: url },
    git: { baseUrl: url, username: 'git' },
  })}`,
  'shop/tools/index.ts': `import { z } from 'zod'
    import { cloneUrl } from '@workbench/plugin-sdk'
    const tool = (name, effect, handler) =>
      ({ name: 'shop_' + name, integration: 'shop', description: name, effect, inputSchema: z.object({}), handler })
    export const order = tool('order', 'write', async (ctx) => (await ctx.http('${url}', { method: 'POST' })).json())
    export const clone = tool('get_clone_url', 'read', () => cloneUrl('a/b', { push: true }))`,
})

export interface Answer {
  door: string
  status: number
  text: string
  ms: number
}

/** A server with a way to make a write through each door. `onWrite` runs as one reaches the service. */
export async function startDoors(options: CappedOptions, onWrite: () => unknown = () => {}) {
  async function order() {
    await onWrite()
    return { ordered: true }
  }
  const shop = await startService(order)
  const tool = {
    name: 'order',
    inputSchema: { type: 'object' as const },
    run: async () => asJson(await order()),
  }
  const remote = await startMcpServer({ tools: [tool] })
  onTestFinished(shop.close)
  onTestFinished(remote.close)
  const server = await startCapped({ ...options, plugins: shopPlugin(shop.url) })
  await server.mustRun('server', 'add', 'docs', remote.url)
  const session = await signIn(server)
  const newKey = (policy: object = { rawAccess: 'write' }) =>
    session.mustRequest<{ secret: string; key: { id: string } }>('POST', '/api/keys', { policy })
  await session.mustRequest('POST', '/api/auth/apikey/shop', {
    values: { key: 'k8Jq2mZx7Lw0Tn4R' },
  })

  const early = await connectAgent(`${server.url}/mcp`, (await newKey()).secret)
  const { token } = (await early.call('curl_session', { integrations: ['shop'] })) as {
    token: string
  }
  const { result: clone } = (await early.run('shop_get_clone_url')) as { result: { url: string } }
  await early.close()
  // It has never been used, so the server will want to store its first use.
  const { secret: key } = await newKey()

  const headers = { accept: 'application/json, text/event-stream' }
  const mcp = (path: string, name: string, args = {}) => {
    const body = { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } }
    return server.request('POST', path, { key, headers, body })
  }
  const body = { tool: 'shop_order' }
  const doors = {
    execute_tools: () => mcp('/mcp', 'execute_tools', { executions: [body] }),
    'a remote tool': () => mcp('/mcp', 'execute_tools', { executions: [{ tool: 'docs__order' }] }),
    '?expose=': () => mcp('/mcp?expose=shop', 'shop_order'),
    '/rest': () => server.request('POST', '/rest/shop', { key, body }),
    Try: () => session.request('POST', '/api/integrations/shop/try', body),
    'the relay': () => mcp('/mcp/docs', 'order'),
    '/c': () => server.request('POST', '/c/shop/orders', { key: token, body }),
    Git: () =>
      server.request('GET', `${new URL(clone.url).pathname}/info/refs?service=git-receive-pack`),
  }

  return { server, session, newKey, doors }
}

/** Makes the requests together, and times each. */
export function knock(
  doors: Record<string, () => Promise<{ status: number; text: string }>>,
): Promise<Answer[]> {
  const answers = Object.entries(doors).map(async ([door, request]) => {
    const began = performance.now()
    const { status, text } = await request()
    return { door, status, text, ms: Math.round(performance.now() - began) }
  })
  return Promise.all(answers)
}
