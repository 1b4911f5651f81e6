import { defineConfig } from 'vitest/config'

export default defineConfig({
  root: import.meta.dirname,
  test: {
    include: ['scenarios/*.stress.ts'],
    // One scenario's load would spoil another's figures.
    fileParallelism: false,
    disableConsoleIntercept: true,
    expect: { poll: { timeout: 30_000 } },
    // The cap on time. A scenario's server is killed when the scenario ends, however it ends.
    testTimeout: 120_000,
  },
})
