import type { Registry } from '@workbench/registry'
import { Hono } from 'hono'
import { actorOf } from '../activity/actors.ts'
import type { Settings } from '../config/settings.ts'
import type { Authenticated } from '../http/auth.ts'
import type { Reloads } from '../plugins.ts'

interface Deps {
  registry: Pick<Registry, 'problems'>
  reloads: Pick<Reloads, 'everywhere'>
  settings: Pick<Settings, 'PLUGINS_DIR'>
}

export function pluginRoutes({ registry, reloads, settings }: Deps) {
  const state = () => ({ directory: settings.PLUGINS_DIR, problems: registry.problems })

  return new Hono<Authenticated>()
    .get('/admin/plugins', (c) => c.json(state()))
    .post('/admin/plugins/reload', async (c) => {
      await reloads.everywhere(actorOf(c))
      return c.json(state())
    })
}
