import { availableParallelism } from 'node:os'
import { configDefaults, defineConfig } from 'vitest/config'

const ALL = ['{apps,packages,plugins,tooling}/**/*.test.ts']
/** These drive Chromium throughout, and take longer than all the others together. */
const BROWSER = [
  'apps/server/test/{browser,cookie,portal}-*.test.ts',
  'apps/server/test/*-{browser,portal}.test.ts',
  'apps/server/test/{approvals,journey,remote-sign-in,replicas-flows}.test.ts',
  'packages/{browser,cdp-guard,reconnect-runner}/**/*.test.ts',
  'packages/connections/src/cookie/signed-in-window.test.ts',
  'packages/sites/src/watch/*.test.ts',
]
/** These start and kill servers, processes and threads, which would take `npm test` too near its 5 minutes. */
const PROCESSES = [
  'apps/server/test/*-replicas.test.ts',
  'apps/server/test/{activity-durable,lifecycle,oauth-refresh,revocation}.test.ts',
  'apps/server/test/apis{,-command,-keys,-lending}.test.ts',
  'apps/server/test/{directory,people-admin,policy-editing,policy-editing-flags,scripts}.test.ts',
  'apps/server/test/sites-tools.test.ts',
  'apps/server/test/local-{confinement,processes,servers}.test.ts',
  'apps/server/test/operations-{backup,doctor,rotate-key,service,stdio}.test.ts',
  'apps/server/test/plugin-{check,export,new,watch}.test.ts',
  'packages/{confine,documents}/**/*.test.ts',
  'packages/registry/src/load/load.test.ts',
  'packages/sandbox/test/limits.test.ts',
  'packages/store/src/store.test.ts',
  'tooling/packages/src/consumer.test.ts',
]

export default defineConfig({
  test: {
    projects: [
      {
        extends: true,
        test: {
          name: 'core',
          include: ALL,
          exclude: [...configDefaults.exclude, ...BROWSER, ...PROCESSES],
        },
      },
      { extends: true, test: { name: 'processes', include: PROCESSES } },
      { extends: true, test: { name: 'browser', include: BROWSER } },
    ],
    // Most tests wait on another process, so use every core and one worker more.
    maxWorkers: availableParallelism() + 1,
    // Loading Playwright and the MCP clients afresh for each file would take minutes in all.
    isolate: false,
    unstubEnvs: true,
    unstubGlobals: true,
    expect: { poll: { timeout: 15_000 } },
    // Tests start real servers, databases and browsers. These bound a hang; they measure nothing.
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
})
