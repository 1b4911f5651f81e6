import { CodedError } from '@workbench/common'
import { Hono } from 'hono'
import type { Services } from '../services.ts'

export const healthRoutes = ({ store }: Services) =>
  new Hono()
    .get('/healthz', (c) => c.json({ status: 'ok' }))
    .get('/readyz', async (c) => {
      await store.ping().catch((cause) => {
        throw new CodedError('NOT_READY', 'The database does not answer.', { cause })
      })
      return c.json({ status: 'ok' })
    })
