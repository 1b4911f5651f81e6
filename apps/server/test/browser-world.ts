import { execFileSync } from 'node:child_process'
import { redeemLink, signIn } from '@workbench/fixtures/session'
import { createWorkbench } from '@workbench/fixtures/workbench'
import { expect } from 'vitest'
import { startSite } from './browser-site.ts'

export const eventually = (read) => expect.poll(read, { timeout: 20_000, interval: 100 })

/** The processes that are alive. */
export function processes() {
  const lines = execFileSync('ps', ['-axwwo', 'pid=,ppid=,pgid=,stat=,command='], {
    encoding: 'utf8',
  })
  return lines
    .trim()
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , , state]) => !state.startsWith('Z'))
    .map(([pid, parent, group, , ...args]) => ({ pid: +pid, parent: +parent, group: +group, args }))
}

/** A server whose browsers may reach one site, and which lists its own port as allowed too. */
export async function startWorld(env = {}) {
  const site = await startSite()
  const workbench = await createWorkbench()
  const BROWSER_LOOPBACK_ALLOW_PORTS = `${site.port}, ${workbench.port}`
  const start = (more = {}) => workbench.start({ BROWSER_LOOPBACK_ALLOW_PORTS, ...env, ...more })
  await start()

  async function personWith(session, name) {
    const key = (await session.request('POST', '/api/keys', { name })).body.secret
    async function call(tool, args = {}) {
      const body = { tool: `browser_${tool}`, args }
      return (await workbench.request('POST', '/rest/browser', { key, body })).body
    }
    async function must(tool, args) {
      const outcome = await call(tool, args)
      if (outcome.error) throw new Error(`browser_${tool}: ${JSON.stringify(outcome)}`)
      return outcome.result
    }
    return {
      session,
      key,
      call,
      must,
      visit: (path) => must('navigate', { url: site.url + path }),
      evaluate: async (script) => (await must('evaluate', { script })).value,
      status: async () => (await session.request('GET', '/api/browser')).body,
      async refOf(name) {
        const { snapshot } = await must('snapshot')
        return new RegExp(`"${name}".*?\\[ref=(\\w+)\\]`).exec(snapshot)[1]
      },
    }
  }
  const owner = await personWith(await signIn(workbench))

  return {
    site,
    workbench,
    owner,
    start,
    /** Another key of the owner's. */
    addAgent: (name) => personWith(owner.session, name),
    async addPerson(name) {
      const email = `${name}@example.com`
      const { link } = (await owner.session.request('POST', '/api/admin/users', { email })).body
      return personWith(await redeemLink(workbench, link))
    },
    /** The main process of each Chromium that this server started. */
    chromiums: () =>
      processes().filter(
        ({ parent, args }) =>
          parent === workbench.pid() && args.includes('--remote-debugging-pipe'),
      ),
    async close() {
      await workbench.stop()
      await Promise.all([workbench.close(), site.close()])
    },
  }
}
