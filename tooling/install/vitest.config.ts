import { defineConfig } from 'vitest/config'

// Each of these installs and builds from nothing, which is too slow for `npm test`.
export default defineConfig({
  test: { include: ['tooling/install/*.check.ts'], testTimeout: 900_000, hookTimeout: 900_000 },
})
