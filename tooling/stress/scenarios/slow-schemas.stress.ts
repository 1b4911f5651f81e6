import { setTimeout as sleep } from 'node:timers/promises'
import { signIn } from '@workbench/fixtures/session'
import { expect, test } from 'vitest'
import { report, STALL_MS, startCapped } from '../src/harness.ts'
import { callTool, invite, serveLists } from '../src/tool-lists.ts'

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n))
const taking = (name, a, more = {}) => ({
  name,
  inputSchema: { type: 'object', properties: { a }, ...more },
})
const branches = (count) => ({
  oneOf: times(count, (n) => ({ properties: { a: { const: `v${n}` } }, required: ['a'] })),
})
/** Each level refers to the next one twice, so a check takes 2 ** depth steps. */
const doubling = (depth) =>
  Object.fromEntries(
    times(depth + 1, (n) => {
      const next = { $ref: `#/$defs/d${n + 1}` }
      return [`d${n}`, n < depth ? { allOf: [next, next] } : { type: 'string' }]
    }),
  )
const described = (text) => times(200, (n) => ({ ...taking(`t${n}`, {}), description: text(n) }))
const slowText = `${'a'.repeat(60)}!`

// Each is a list of tools, the value of their argument, and how many of them are called at once.
test.each([
  ['a root oneOf of 15,000', () => [{ name: 't0', inputSchema: branches(15_000) }], 'v1', 1],
  [
    '40 slow regexes',
    () => times(40, (n) => taking(`t${n}`, { pattern: `^(a+)+${n}$` })),
    slowText,
    40,
  ],
  [
    'schemas that are slow to compile or to check',
    () => [
      { name: 't0', inputSchema: branches(5000) },
      taking('t1', { $ref: '#/$defs/d0' }, { $defs: doubling(60) }),
      taking('t2', { pattern: `${'\\p{L}?'.repeat(3000)}` }),
      taking('t3', { pattern: `${'(a|b)?'.repeat(4000)}` }),
      taking('t4', {}, { properties: Object.fromEntries(times(1000, (n) => [n, { minimum: n }])) }),
    ],
    'v1',
    5,
  ],
  [
    '4 MB of words that all differ',
    () => described((n) => times(2800, (m) => `t${(n * 2800 + m).toString(36)}`).join(' ')),
    'v1',
    1,
  ],
  [
    'descriptions that are slow to normalise',
    () => described(() => `a${'\u0315\u0300'.repeat(4500)}`),
    'v1',
    1,
  ],
])("a member's server with %s", async (_, makeTools, a, calls) => {
  const server = await startCapped({ capMb: 600, env: { EGRESS_ALLOW_HOSTS: '127.0.0.1' } })
  const { session, key } = await invite(server, await signIn(server), 'member@example.com')
  const [url, plain] = (await serveLists([makeTools(), [taking('t', {})]])).urls
  // The first use of any server loads the MCP client and the validator, which is not this load's cost.
  await session.mustRequest('POST', '/api/servers', { name: 'plain', url: plain })
  await callTool(server, key, 'execute_tools', { executions: [{ tool: 'plain__t' }] })

  const { heldMs, longestMs, failed, result } = await server.beside(async () => {
    await session.mustRequest('POST', '/api/servers', { name: 'odd', url })
    const search = (query) => callTool(server, key, 'search_tools', { query })
    while ((await search('odd__t0')).tools[0]?.name !== 'odd__t0') await sleep(200)
    await search(
      times(300, (n) => `t${(n + 50_000).toString(36)}q`)
        .join(' ')
        .slice(0, 2000),
    )
    const executions = times(calls, (n) => ({ tool: `odd__t${n}`, args: { a } }))
    return (await callTool(server, key, 'execute_tools', { executions })).results
  })
  report({ heldMs, longestMs, peakMb: server.peakMb() })
  expect(result).toEqual(times(calls, (n) => ({ result: `t${n}` })))
  expect(failed).toBe(0)
  expect(heldMs).toBeLessThan(STALL_MS)
})
