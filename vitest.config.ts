import { availableParallelism } from 'node:os'
import { defineConfig } from 'vitest/config'

export default defineConfig({
  test: {
    include: ['{apps,packages,plugins,tooling}/**/*.test.ts'],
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
