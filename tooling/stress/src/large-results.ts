import { startService } from '@workbench/fixtures/http'
import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { signIn } from '@workbench/fixtures/session'
import { onTestFinished } from 'vitest'
import { type CappedOptions, startCapped } from './harness.ts'

export type Kind = 'text' | 'rows' | 'numbers' | 'image'

export interface Execution {
  tool: string
  args: { kind: Kind; bytes: number }
}

const ROW = {
  id: 4711,
  title: 'The printer on the third floor is on fire',
  state: 'open',
  tags: ['hardware'],
}

function contentOf(kind: Kind, bytes: number): string {
  if (kind === 'text' || kind === 'image') return 'word'.repeat(bytes / 4)
  const item = kind === 'rows' ? JSON.stringify(ROW) : '1234567890123456789'
  return `[${Array(Math.floor(bytes / (item.length + 1))).fill(item)}]`
}

const plugin = (url: string) => ({
  'large/manifest.ts': `export default { name: 'large', version: '1.0.0',
    auth: { type: 'apikey', headerName: 'x-key', allowedHosts: ['127.0.0.1'],
      fields: [{ key: 'key', label: 'Key', secret: true }] } }`,
  'large/tools/index.ts': `import { z } from 'zod'
    const tool = (name, effect, handler) => ({ name: 'large_' + name, integration: 'large', description: name,
      effect, inputSchema: z.object({ kind: z.string(), bytes: z.number() }), handler })
    async function download(ctx, { kind, bytes }) {
      const response = await ctx.http('${url}/' + kind + '/' + bytes)
      if (kind === 'image') return { type: 'image', mimeType: 'image/png', data: await response.text() }
      return kind === 'text' ? response.text() : response.json()
    }
    export const get = tool('get', 'read', download)
    export const send = tool('send', 'write', download)
    export const make = tool('make', 'read', (_, { bytes }) => 'x'.repeat(bytes))
    export const fail = tool('fail', 'read', (_, { bytes }) => { throw new Error('x'.repeat(bytes)) })`,
})

/**
 * A server whose tools give a result of any kind and size: `large_get` and `large_send` fetch it,
 * `large_make` makes it up, and `remote__get` is a remote MCP tool. `large_fail` throws as much.
 */
export async function startLargeResults(options: CappedOptions) {
  const bodies = new Map<string, Buffer>()
  function bodyOf(key: string, make: () => string): Buffer {
    const body = bodies.get(key) ?? Buffer.from(make())
    bodies.set(key, body)
    return body
  }

  const provider = await startService(({ url }, response) => {
    const [, kind, bytes] = url.split('/')
    return response.end(bodyOf(url, () => contentOf(kind as Kind, Number(bytes))))
  })
  onTestFinished(provider.close)

  const get = {
    name: 'get',
    inputSchema: { type: 'object' as const },
    run: async () => ({ content: [] }),
  }
  const remote = await startMcpServer({ tools: [get] })
  onTestFinished(remote.close)
  // The SDK's server would write each large answer anew, and be slower than the server under test.
  remote.controls.intercept = ({ body }) => {
    if (!body.includes('"tools/call"')) return undefined
    const { id, params } = JSON.parse(body)
    const { kind, bytes, events } = params.arguments
    const content = bodyOf(`${kind} ${bytes}`, () => {
      const text = contentOf(kind, bytes)
      const image = { type: 'image', mimeType: 'image/png', data: text }
      return JSON.stringify(kind === 'image' ? image : { type: 'text', text })
    })
    const start = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":{"resultType":"complete","content":[`
    const parts = events ? [`data: ${start}`, content, ']}}\n\n'] : [start, content, ']}}']
    const headers = { 'content-type': events ? 'text/event-stream' : 'application/json' }
    return new Response(
      ReadableStream.from(parts.map((it) => (typeof it === 'string' ? Buffer.from(it) : it))),
      { headers },
    )
  }

  const server = await startCapped({ ...options, plugins: plugin(provider.url) })
  const session = await signIn(server)
  await session.request('POST', '/api/servers', { name: 'remote', url: remote.url, shared: true })

  async function connect(key: string) {
    const body = { values: { key: 'k8Jq2mZx7Lw0Tn4Rb9Vc-p3Xs6Yd1Hg' } }
    await server.request('POST', '/api/auth/apikey/large', { key, body })

    /** Calls one of the gateway's tools, and gives the text of its reply and its images. */
    async function call(name: string, args: unknown) {
      const body = {
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name, arguments: args },
      }
      const headers = { accept: 'application/json, text/event-stream' }
      const reply = await server.request('POST', '/mcp', { key, body, headers })
      const [{ text }, ...images] = JSON.parse(reply.text).result.content
      return { ...JSON.parse(text), replyBytes: Buffer.byteLength(text), images }
    }
    return {
      key,
      execute: (executions: Execution[]) => call('execute_tools', { executions }),
      read: (resultId: string, offset: number) => call('read_result', { resultId, offset }),
    }
  }

  return { server, provider, connect, agent: await connect(await server.createKey()) }
}
