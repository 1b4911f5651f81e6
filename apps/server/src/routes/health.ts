import { CodedError, isCodedError } from '@workbench/common'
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
        const details = isCodedError(cause) ? { reason: cause.code } : {}
        throw new CodedError('NOT_READY', 'The database is locked, or does not answer.', {
          cause,
          details,
        })
      })
      return c.json({ status: 'ok' })
    })
