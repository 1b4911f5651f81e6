// The least that a relay on hono and undici can do: no authentication, policy or record.
import { serve } from '@hono/node-server'
import { Hono } from 'hono'
import { request } from 'undici'

const [port, upstream = ''] = process.argv.slice(2)
const headers = { 'content-type': 'application/json' }

const app = new Hono().post('/mcp', async (c) => {
  const reply = await request(upstream, { method: 'POST', headers, body: await c.req.text() })
  return new Response(await reply.body.text(), { status: reply.statusCode, headers })
})
serve({ fetch: app.fetch, hostname: '127.0.0.1', port: Number(port) })
