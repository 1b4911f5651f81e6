import { Hono } from 'hono'
import type { Services } from '../services.ts'

export function pluginRoutes({ registry, reloads, settings }: Services) {
  const state = () => ({ directory: settings.PLUGINS_DIR, problems: registry.problems })

  return new Hono()
    .get('/admin/plugins', (c) => c.json(state()))
    .post('/admin/plugins/reload', async (c) => {
      await reloads.everywhere()
      return c.json(state())
    })
}
