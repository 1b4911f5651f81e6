import { fileURLToPath } from 'node:url'
import { browserPlugin } from '@workbench/browser'
import { memoryRecords } from '@workbench/common'
import { filesPlugin } from '@workbench/files'
import { createJots, jotsPlugin } from '@workbench/jots'
import {
  createRegistry,
  formatProblem,
  loadPlugins,
  type Plugin,
  pluginFromValues,
  type Registry,
} from '@workbench/registry'

const PLUGINS = fileURLToPath(new URL('../../../../plugins', import.meta.url))

/** Every tool that a fresh install has. They are for reading about, not for running. */
export async function loadShipped(): Promise<{ plugins: Plugin[]; registry: Registry }> {
  const jots = createJots({
    store: {
      get: notRunnable,
      list: notRunnable,
      files: notRunnable,
      read: notRunnable,
      save: notRunnable,
      delete: notRunnable,
    },
    uploads: memoryRecords(),
    baseUrl: '',
    isActive: notRunnable,
  })
  const files = filesPlugin({
    files: {
      save: notRunnable,
      requireRoom: notRunnable,
      open: notRunnable,
      list: notRunnable,
      delete: notRunnable,
      usage: notRunnable,
    },
    links: {
      allowUpload: notRunnable,
      allowDownload: notRunnable,
      findUpload: notRunnable,
      findDownload: notRunnable,
    },
    readerOf: notRunnable,
    makerOf: notRunnable,
    callOf: notRunnable,
  })
  const internal = [
    browserPlugin({ browserOf: notRunnable, callOf: notRunnable, liveUrl: '' }),
    jotsPlugin(jots),
    files,
  ].map((values) => pluginFromValues({ ...values, source: 'built-in' }))

  const shipped = await loadPlugins(PLUGINS)
  const registry = createRegistry({ internal, shipped })
  if (registry.problems.length > 0) throw new Error(registry.problems.map(formatProblem).join('\n'))
  return { plugins: [...internal, shipped].flatMap((loaded) => loaded.plugins), registry }
}

function notRunnable(): never {
  throw new Error('The benchmark does not run tools.')
}
