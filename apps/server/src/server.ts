import { setMaxListeners } from 'node:events'
import { inspect } from 'node:util'
import { setFlagsFromString } from 'node:v8'
import { getRequestListener } from '@hono/node-server'
import { messageOf } from '@workbench/common'
import { guardGlobalFetch } from '@workbench/egress'
import { watchPlugins } from '@workbench/registry'
import { createApp } from './app.ts'
import { liveViewUpgrades } from './browser/upgrade.ts'
import type { Settings } from './config/settings.ts'
import { openData } from './data.ts'
import { listen } from './http/listen.ts'
import { giveBackMemoryWhenIdle } from './idle-memory.ts'
import { createLogger } from './logger.ts'
import { loadAllPlugins, logProblems, reloadOnChange } from './plugins.ts'
import { createServices } from './services.ts'

const SWEEP_EVERY_MS = 5 * 60_000

export async function startServer(settings: Settings, { watch = false } = {}) {
  // On a large machine V8 lets garbage grow to three times the live heap, which large results soon do.
  setFlagsFromString('--heap-growing-percent=30')
  // After a burst, V8 would make each later request's objects old at once, and they are short-lived.
  setFlagsFromString('--no-allocation-site-pretenuring')
  // With it set, Playwright would print what it sends to the browser, passwords included.
  delete process.env.DEBUG
  // A plugin, or a package that it imports, may call `fetch` in place of `ctx.http`.
  guardGlobalFetch({ proxy: settings.outboundProxy })
  const log = createLogger(settings.LOG_LEVEL)
  const data = await openData(settings, log)

  // A plugin's stray timer or promise must not take down everyone's gateway.
  let redact = (text: string) => text
  process.on('uncaughtException', (error) => {
    log.error({ stack: redact(inspect(error)) }, 'An error was thrown outside any call')
  })

  const stopping = new AbortController()
  setMaxListeners(0, stopping.signal)
  const edits = watch && (await watchPlugins(settings.PLUGINS_DIR, { signal: stopping.signal }))
  const plugins = await loadAllPlugins(settings)
  const { server, port, serve, drain } = await listen(settings.HOST, settings.PORT, log)
  const services = createServices({
    ...data,
    settings,
    plugins,
    log,
    port,
    stopping: stopping.signal,
  })
  const { registry } = services
  logProblems(registry.problems, log)
  redact = services.redact
  // Plugins get Node's own Request and Response, not the adapter's stand-ins.
  serve(getRequestListener(createApp(services).fetch, { overrideGlobalObjects: false }))
  server.on('upgrade', liveViewUpgrades(services))

  const sweeper = setInterval(() => {
    data.store.sweep().catch((error) => log.warn({ reason: messageOf(error) }, 'A sweep failed'))
  }, SWEEP_EVERY_MS)
  const trimmer = giveBackMemoryWhenIdle()
  log.info({ host: settings.HOST, port, tools: registry.tools().length }, 'Listening')
  if (edits) void reloadOnChange(edits, services)
  if (settings.INTERNAL_URL) void services.reloads.follow()

  return {
    services,
    async stop() {
      log.info({}, 'Stopping')
      clearInterval(sweeper)
      clearInterval(trimmer)
      stopping.abort()
      await drain()
      await services.close()
      await data.store.close()
    },
  }
}
