import { CodedError, hashToken } from '@workbench/common'
import { Hono } from 'hono'
import type { Settings } from '../config/settings.ts'
import { bearerOf } from '../http/auth.ts'
import type { Activity } from './service.ts'

interface Deps {
  activity: Pick<Activity, 'metrics'>
  settings: Pick<Settings, 'METRICS_TOKEN'>
}

export const metricsRoute = ({ activity: { metrics }, settings: { METRICS_TOKEN } }: Deps) =>
  new Hono().get('/metrics', async (c) => {
    if (!metrics || !METRICS_TOKEN) {
      throw new CodedError('NOT_FOUND', 'Metrics are off. Set METRICS_TOKEN to turn them on.')
    }
    // How long two hashes take to compare says nothing of the token.
    if (hashToken(bearerOf(c) ?? '') !== hashToken(METRICS_TOKEN)) {
      c.header('www-authenticate', 'Bearer')
      throw new CodedError('UNAUTHORIZED', 'Send METRICS_TOKEN as "Authorization: Bearer <token>".')
    }
    const { contentType, text } = await (await metrics).scrape()
    return c.body(text, 200, { 'content-type': contentType, 'cache-control': 'no-store' })
  })
