import { pathToFileURL } from 'node:url'
import { BIN } from '@workbench/fixtures/workbench'
import { expect, test } from 'vitest'
import { report, STALL_MS, startCapped } from '../src/harness.ts'

// The shipped plugins call their vendors' hosts, so this one runs their built tools inside the
// server with a `ctx.http` that answers from a list. It makes the list itself, ahead of the load.
const plugins = (replies) => ({
  'stage/manifest.ts': `export default { name: 'stage', version: '1.0.0', auth: { type: 'none' } }`,
  'stage/tools/index.ts': `import { z } from 'zod'
    const load = process.getBuiltinModule('node:vm').runInThisContext('(url) => import(url)', {
      importModuleDynamically: process.getBuiltinModule('node:vm').constants.USE_MAIN_CONTEXT_DEFAULT_LOADER })
    const mail = (text) => ({ id: 'm1', threadId: 't1', internalDate: '1', raw: Buffer.from(text).toString('base64url') })
    const account = { emailAddress: 'me@example.com' }
    const aliases = { sendAs: [{ sendAsEmail: 'me@example.com', displayName: 'Me', isPrimary: true }] }
    const replies = Object.entries(${replies}).map(([end, body]) => [end, Buffer.from(JSON.stringify(body))])
    const http = async (url) => new Response(replies.find(([end]) => new URL(url).pathname.endsWith(end))[1],
      { headers: { 'content-type': 'application/json' } })
    export const run = { name: 'stage_run', integration: 'stage', description: 'Runs.', effect: 'read',
      inputSchema: z.object({ url: z.string(), tool: z.string(), args: z.unknown().optional() }),
      async handler(ctx, { url, tool, args }) {
        const { inputSchema, handler } = (await load(url))[tool]
        if (args === undefined) return 'loaded'
        const result = await handler({ userId: ctx.userId, http, getToken: async () => 't', getConfig: () => ({}) }, inputSchema.parse(args))
        return JSON.stringify(result).slice(0, 300)
      } }`,
})

const inbox = (text) =>
  `{ profile: account, sendAs: aliases, m1: mail(${text}), send: { id: 'm2', threadId: 't1' } }`
const read = { messageId: 'm1' }

test.each([
  [
    'a mail with 60,000 recipients',
    'google-gmail',
    'get',
    read,
    inbox(
      `'To: ' + 'A <a@example.com>,'.repeat(50_000) + '\\r\\nCc: ' + 'a,'.repeat(10_000) + '\\r\\n\\r\\nHi'`,
    ),
  ],
  [
    'a mail of unclosed tags',
    'google-gmail',
    'get',
    read,
    inbox(`'Content-Type: text/html\\r\\n\\r\\n' + '<p><b>Hi '.repeat(600)`),
  ],
  [
    'forwarding 2 MB of accented text',
    'google-gmail',
    'forward',
    { ...read, to: 'bo@example.com' },
    inbox(`'Content-Type: text/plain; charset=utf-8\\r\\n\\r\\n' + 'Déjà vu <&> '.repeat(150_000)`),
  ],
  [
    '500 long lists of addresses',
    'google-gmail',
    'send',
    { to: Array(500).fill('"A" <a@example.com>,'.repeat(100)), subject: 'Hi', body: 'Hi' },
    inbox(`''`),
  ],
  [
    'Markdown of unclosed marks',
    'google-gmail',
    'send',
    { to: 'bo@example.com', subject: 'Hi', body: '*a _b '.repeat(2000) },
    inbox(`''`),
  ],
  [
    'a page of long Slack messages',
    'slack',
    'getChannelHistory',
    { channel: 'C01OPS0000', limit: 50 },
    `{ history: { ok: true, messages: Array(50).fill({ ts: '1.1', text: '*a* <b> _'.repeat(4000) }) } }`,
  ],
])('%s holds nobody else up', async (_what, plugin, tool, args, replies) => {
  const server = await startCapped({ plugins: plugins(replies) })
  const key = await server.createKey()
  const url = new URL(`plugins/${plugin}/tools/index.js`, pathToFileURL(BIN)).href
  const run = (args) =>
    server.request('POST', '/rest/stage', {
      key,
      body: { tool: 'stage_run', args: { url, tool, args } },
    })
  expect((await run(undefined)).body).toEqual({ result: 'loaded' })

  const cpu = server.cpuMs()
  const { result, heldMs, longestMs, failed } = await server.beside(() => run(args))
  report({ heldMs, longestMs, cpuMs: server.cpuMs() - cpu, peakMb: server.peakMb() })
  expect(result.status, result.text.slice(0, 500)).toBe(200)
  expect(failed).toBe(0)
  expect(heldMs).toBeLessThan(STALL_MS)
})
