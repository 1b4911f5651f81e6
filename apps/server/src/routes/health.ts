import { CodedError } from '@workbench/common'
import type { Store } from '@workbench/store'
import { Hono } from 'hono'

interface Deps {
  store: Pick<Store, 'ping'>
}

export const healthRoutes = ({ store }: Deps) =>
  new Hono()
    .get('/healthz', (c) => c.json({ status: 'ok' }))
    .get('/readyz', async (c) => {
      await store.ping().catch((cause) => {
        throw new CodedError('NOT_READY', 'The database does not answer.', { cause })
      })
      return c.json({ status: 'ok' })
    })
