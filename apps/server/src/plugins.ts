import { setTimeout as sleep } from 'node:timers/promises'
import { type Logger, messageOf, randomToken } from '@workbench/common'
import { createRegistry, loadPlugins, type Problem } from '@workbench/registry'
import type { Settings } from './config/settings.ts'
import { builtPath } from './product.ts'
import type { Core } from './services.ts'

const FOLLOW_EVERY_MS = 2000

export type Plugins = Awaited<ReturnType<typeof loadAllPlugins>>

export const loadShippedPlugins = () => loadPlugins(builtPath('plugins'), { precompiled: true })

export const loadAllPlugins = async ({ PLUGINS_DIR }: Settings) => ({
  shipped: await loadShippedPlugins(),
  custom: await loadPlugins(PLUGINS_DIR),
})

/** For a command: the server's own tools, browser and jots, are not in it. */
export const loadRegistry = async (settings: Settings) =>
  createRegistry(await loadAllPlugins(settings))

/** Swaps in what is in PLUGINS_DIR now. A plugin that has broken keeps its last good version. */
async function reloadPlugins({ registry, settings, log }: Core) {
  await registry.reloadCustom(() => loadPlugins(settings.PLUGINS_DIR))
  logProblems(registry.problems, log)
}

/** Reload in the portal, which the other replicas hear of through the database. */
export function createReloads(core: Core) {
  const { store, log, stopping } = core
  const records = store.records<string>('plugin-reload')
  let heeded: string | undefined

  return {
    async everywhere() {
      heeded = randomToken()
      await records.put('latest', heeded)
      await reloadPlugins(core)
    },

    /** Until the server stops. */
    async follow() {
      for (let isFirst = true; !stopping.aborted; isFirst = false) {
        try {
          const latest = await records.get('latest')
          const isNew = latest !== heeded && !isFirst
          heeded = latest
          if (isNew) await reloadPlugins(core)
        } catch (error) {
          log.debug({ reason: messageOf(error) }, 'Could not check for a reload of the plugins')
        }
        await sleep(FOLLOW_EVERY_MS, undefined, { ref: false })
      }
    },
  }
}

export async function reloadOnChange(changes: AsyncIterable<string[]>, core: Core) {
  const { registry, settings, log } = core
  log.info({ directory: settings.PLUGINS_DIR }, 'Watching the plugins')
  for await (const [file] of changes) {
    await reloadPlugins(core)
    log.info({ file, tools: registry.tools().length }, 'Reloaded the plugins')
  }
}

export function logProblems(problems: Problem[], log: Logger) {
  for (const { severity, message, ...where } of problems) {
    log[severity === 'error' ? 'error' : 'warn'](where, message)
  }
}
