import { connectAgent } from '@workbench/fixtures/agent'
import { createListeningChromium } from '@workbench/fixtures/listening-chromium'
import { signIn } from '@workbench/fixtures/session'
import { startWorkbench } from '@workbench/fixtures/workbench'
import { expect } from 'vitest'

/** A server whose owner adds websites and logs in to them, and their agent. */
export async function startLoginWorld(env = {}) {
  const chromium = await createListeningChromium()
  const workbench = await startWorkbench({ env: { LOG_LEVEL: 'debug', ...chromium.env, ...env } })
  const [owner, key] = await Promise.all([signIn(workbench), workbench.createKey()])
  const agent = await connectAgent(`${workbench.url}/mcp`, key)

  function siteOf(name, person = owner) {
    const must = person.mustRequest
    const login = `/api/sites/${name}/login`
    const progress = () => must('GET', login)
    return {
      login,
      progress,
      view: () => must('GET', `/api/sites/${name}`),
      status: () => must('GET', `/api/integrations/${name}/reconnect`),
      test: () => must('POST', `/api/integrations/${name}/reconnect/test`),
      keep: (seed) => person.request('POST', `${login}/keep`, { seed }),
      finish: (force) => person.request('POST', `${login}/finish`, { force }),
      get: async (path) => JSON.stringify(await agent.run(`${name}__get`, { path })),
      /** Opens the window, and does `work` on its page. */
      async open(work, options = {}) {
        await must('POST', login, options)
        await chromium.withPage(work)
      },
      async connected() {
        await expect
          .poll(async () => (await progress()).state, { timeout: 30_000 })
          .toBe('connected')
        return progress()
      },
    }
  }

  return {
    workbench,
    owner,
    key,
    siteOf,
    withPage: chromium.withPage,
    async addSite(name, settings, shared = false) {
      await owner.mustRequest('POST', '/api/integrations', { kind: 'site', name, shared, settings })
      return siteOf(name)
    },
    async close() {
      await agent.close()
      await workbench.close()
      chromium.close()
    },
  }
}
