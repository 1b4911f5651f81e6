import { fileURLToPath } from 'node:url'
import { connectAgent } from '@workbench/fixtures/agent'
import { startService } from '@workbench/fixtures/http'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { connect, keyAuth, SECRET } from './proxy-world.ts'

const TOOL = fileURLToPath(
  new URL('../../../plugins/google-drive/tools/upload.ts', import.meta.url),
)

let drive, intranet, allowed, workbench, agent

/** The shipped tool, with a local service in Google's place. `careless` drops its guard. */
const standIn = () => ({
  'files/manifest.ts': `export default ${JSON.stringify({ name: 'files', version: '1.0.0', auth: keyAuth() })}`,
  'files/tools/index.ts': `import { uploadFromUrl } from ${JSON.stringify(TOOL)}
    const variant = (name, override) => ({
      ...uploadFromUrl, name, integration: 'files',
      handler: (ctx, args) => uploadFromUrl.handler({ ...ctx, http: (url, init) =>
        ctx.http(String(url).replace('https://www.googleapis.com', '${drive.url}'), { ...init, ...override }) }, args),
    })
    export const shipped = variant('files_save', {})
    export const careless = variant('files_careless', { credentials: undefined })`,
})

beforeAll(async () => {
  drive = await startService(() => ({ id: 'f1', name: 'a.json', mimeType: 'application/json' }))
  intranet = await startService(() => ({ salaries: 1 }))
  allowed = await startService(({ url }, response) =>
    url === '/onward' ? response.writeHead(302, { location: intranet.url }).end() : { größe: 1 },
  )
  const env = { EGRESS_ALLOW_HOSTS: `127.0.0.1:${allowed.port}` }
  workbench = await startWorkbench({ env, plugins: standIn() })
  const key = await workbench.createKey()
  await connect(workbench, key, 'files', { key: SECRET })
  agent = await connectAgent(`${workbench.url}/mcp`, key)
})

afterAll(async () => {
  await agent?.close()
  await Promise.all([workbench, drive, intranet, allowed].map((part) => part?.close()))
})

test('the token goes to Drive and not to the source', async () => {
  const args = { url: `${allowed.url}/a.json` }
  expect(await agent.run('files_save', args)).toMatchObject({ result: { id: 'f1' } })
  expect(JSON.stringify(allowed.requests)).not.toContain(SECRET)
  expect(drive.requests.at(-1)).toMatchObject({
    headers: { 'x-key': SECRET },
    body: expect.stringContaining('{"größe":1}'),
  })

  await agent.run('files_careless', args)
  expect(JSON.stringify(allowed.requests)).toContain(SECRET)
})

test('a private address is refused, also behind a redirect', async () => {
  for (const url of [intranet.url, `${allowed.url}/onward`]) {
    expect(await agent.run('files_save', { url })).toMatchObject({ error: 'HOST_NOT_ALLOWED' })
  }
  expect(intranet.requests).toEqual([])

  await agent.run('files_careless', { url: intranet.url })
  expect(drive.requests.at(-1).body).toContain('salaries')
})
