import { expect, test } from 'vitest'
import { report, startCapped } from '../src/harness.ts'

const plugins = {
  'hog/manifest.ts': `export default { name: 'hog', version: '1.0.0', auth: { type: 'none' } }`,
  'hog/tools/index.ts': `import { z } from 'zod'
    const tool = (name, handler) =>
      ({ name, integration: 'hog', description: name, effect: 'read', inputSchema: z.object({}), handler })
    export const spin = tool('hog_spin', () => {
      for (const from = process.cpuUsage(); process.cpuUsage(from).user < 600_000; );
    })
    export const keep = tool('hog_keep', () => { globalThis.kept = Buffer.alloc(200 * 2 ** 20, 1) })`,
}

test('the harness sees a plugin that stalls the server, and one that keeps memory', async () => {
  const server = await startCapped({ plugins })
  const key = await server.createKey()
  const call = (tool) => server.request('POST', '/rest/hog', { key, body: { tool, args: {} } })

  const cpu = server.cpuMs()
  const { heldMs, longestMs, failed } = await server.beside(() => call('hog_spin'))
  const before = server.rssMb()
  await call('hog_keep')
  const keptMb = server.rssMb() - before

  report({ heldMs, longestMs, keptMb })
  expect(failed).toBe(0)
  expect(heldMs).toBeGreaterThan(300)
  expect(server.cpuMs() - cpu).toBeGreaterThan(500)
  expect(keptMb).toBeGreaterThan(150)
})
