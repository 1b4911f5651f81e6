import { startMcpServer } from '@workbench/fixtures/mcp-server'
import { redeemLink, type Session } from '@workbench/fixtures/session'
import type { Workbench } from '@workbench/fixtures/workbench'
import { onTestFinished } from 'vitest'

const VERBS = 'get list create update delete search send export'.split(' ')
const NOUNS = `invoice ticket order customer report message page file event project comment label
  branch build alert contact payment product record task`.split(/\s+/)

/** Tools that differ for each `server`, with common words that most searches match, and rare ones. */
export function manyTools(server: number, count: number, descriptionWords: number) {
  let state = server + 1
  function random(below: number) {
    state = (state * 48_271) % 2_147_483_647
    return state % below
  }
  const word = () => (random(3) ? NOUNS[random(NOUNS.length)] : `w${random(4000).toString(36)}ord`)
  return Array.from({ length: count }, (_, n) => {
    const [verb, noun] = [VERBS[random(VERBS.length)], NOUNS[random(NOUNS.length)]]
    const text = Array.from({ length: descriptionWords }, word).join(' ')
    return {
      name: `${verb}_${noun}_${n}`,
      description: `${verb} one ${noun} of the ${text}.`,
      inputSchema: { type: 'object', properties: { id: { type: 'string', description: text } } },
    }
  })
}

/**
 * Serves each list at its own URL. The answers to tools/list are written once, since the SDK's
 * server would take longer to make them than workbench takes to read them.
 */
export async function serveLists(lists: unknown[][]) {
  const server = await startMcpServer()
  onTestFinished(server.close)
  const texts = lists.map((tools) => Buffer.from(JSON.stringify(tools)))
  let listings = 0
  server.controls.intercept = ({ url, body }) => {
    const { id, method, params } = body ? JSON.parse(body) : {}
    const answer = (rest: string) => `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${rest}`
    const headers = { 'content-type': 'application/json' }
    if (method === 'tools/call') {
      const content = [{ type: 'text', text: params.name }]
      const result = JSON.stringify({ resultType: 'complete', content })
      return new Response(answer(`${result}}`), { headers })
    }
    if (method !== 'tools/list') return undefined
    listings++
    const head = answer('{"resultType":"complete","ttlMs":0,"cacheScope":"private","tools":')
    const tools = texts[Number(url.split('=')[1])] ?? Buffer.from('[]')
    return new Response(Buffer.concat([Buffer.from(head), tools, Buffer.from('}}')]), { headers })
  }
  return {
    urls: lists.map((_, at) => `${server.url}?page=${at}`),
    bytes: texts.reduce((sum, text) => sum + text.length, 0),
    listings: () => listings,
  }
}

/** Adds a member through the API, which is far quicker than the command is. */
export async function invite(workbench: Workbench, admin: Session, email: string) {
  const { link } = await admin.mustRequest<{ link: string }>('POST', '/api/admin/users', { email })
  const session = await redeemLink(workbench, link)
  const { secret: key } = await session.mustRequest<{ secret: string }>('POST', '/api/keys', {})
  return { session, key }
}

/** Calls one of `/mcp`'s own tools, and parses its answer. */
export async function callTool<Answer>(
  workbench: Workbench,
  key: string,
  name: string,
  args: unknown,
): Promise<Answer> {
  const reply = await workbench.request('POST', '/mcp', {
    key,
    headers: { accept: 'application/json, text/event-stream' },
    body: { jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: args } },
  })
  return JSON.parse(JSON.parse(reply.text).result.content[0].text)
}
