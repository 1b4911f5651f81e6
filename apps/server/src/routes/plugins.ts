import type { Registry } from '@workbench/registry'
import { Hono } from 'hono'
import type { Settings } from '../config/settings.ts'
import type { Reloads } from '../plugins.ts'

interface Deps {
  registry: Pick<Registry, 'problems'>
  reloads: Pick<Reloads, 'everywhere'>
  settings: Pick<Settings, 'PLUGINS_DIR'>
}

export function pluginRoutes({ registry, reloads, settings }: Deps) {
  const state = () => ({ directory: settings.PLUGINS_DIR, problems: registry.problems })

  return new Hono()
    .get('/admin/plugins', (c) => c.json(state()))
    .post('/admin/plugins/reload', async (c) => {
      await reloads.everywhere()
      return c.json(state())
    })
}
