import { memoryRecords } from '@workbench/common'
import { createAccounts } from '@workbench/connections'
import { createCatalog, createConnectLinks } from '@workbench/core'
import { testDefinitions } from '@workbench/core/testing'
import { createRegistry, pluginFromValues } from '@workbench/registry'
import { temporaryStore } from '@workbench/store/testing'
import { beforeEach, expect, test } from 'vitest'
import { connectingTools } from './meta/connecting.ts'

const plugin = (name, auth) =>
  pluginFromValues({ manifest: { name, version: '1.0.0', auth }, tools: [], source: name })
const registry = createRegistry({
  internal: [
    plugin('desk', {
      type: 'apikey',
      headerName: 'k',
      fields: [{ key: 'k', label: 'K', secret: true }],
    }),
    plugin('open', { type: 'none' }),
  ],
})
const caller = { userId: 'ana', agent: { name: 'Editor' }, policy: {} }
let time, connections, links

const connect = (userId, account = 'default') =>
  connections.save(
    { ownerId: userId, integration: 'desk', account },
    { kind: 'apikey', secret: 's', config: {}, connectedAt: ++time },
  )

beforeEach(async () => {
  time = 0
  const now = () => time
  connections = (await temporaryStore({ users: ['ana', 'bo'] })).connections
  links = createConnectLinks(
    createCatalog(
      testDefinitions({ registry }),
      createAccounts({ store: connections, network: {} }),
    ),
    {
      records: memoryRecords({ now }),
      ttlMs: 100,
      urlOf: (id) => `/connect/${id}`,
      now,
    },
  )
})

test('completes only when its own user signs that account in anew, and stays complete', async () => {
  const old = await connect('ana')
  const { connectionId: id } = await links.create(caller, 'desk')
  await connect('bo')
  await connect('ana', 'work')
  await connections.update(old, old.revision, { secret: 'refreshed' })
  expect(await links.open('ana', id)).toMatchObject({
    status: 'PENDING',
    agent: 'Editor',
    account: 'default',
  })

  await connect('ana')
  expect((await links.check('ana', id)).status).toBe('CONNECTED')
  await connections.delete(old)
  time += 200
  expect((await links.open('ana', id)).status).toBe('CONNECTED')
})

test('shows another user nothing', async () => {
  const { connectionId: id } = await links.create(caller, 'desk')
  await expect(links.open('bo', id)).rejects.toMatchObject({ code: 'CONNECT_MISMATCH' })
  expect((await links.check('bo', id)).status).toBe('EXPIRED')
})

test('a sign-in after its time does not complete it', async () => {
  const { connectionId: id } = await links.create(caller, 'desk')
  time = 100
  await connect('ana')
  expect((await links.check('ana', id)).status).toBe('EXPIRED')
  await expect(links.open('ana', id)).rejects.toMatchObject({ code: 'CONNECT_EXPIRED' })
})

test.each([
  [caller, 'open', 'NO_SIGN_IN'],
  [caller, 'nope', 'INTEGRATION_NOT_FOUND'],
  [{ ...caller, policy: { integrations: ['open'] } }, 'desk', 'NOT_ALLOWED'],
])('refuses case %#', async (who, integration, code) => {
  await expect(links.create(who, integration)).rejects.toMatchObject({ code })
})

test('a wait times out, and a later one sees the connection', async () => {
  const [connectTool, wait] = connectingTools(links)
  const { connectionId } = (await connectTool.call({ caller }, { integration: 'desk' })).value
  expect((await wait.call({ caller }, { connectionId, timeoutSec: 0 })).value).toEqual({
    status: 'TIMEOUT',
  })
  const reply = await wait.call(
    { caller, line: { progress: () => connect('ana') } },
    { connectionId },
  )
  expect(reply.value).toMatchObject({ status: 'CONNECTED' })
})
