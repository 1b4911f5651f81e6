import { fileURLToPath } from 'node:url'

export const BIN =
  process.env.WORKBENCH_BIN ?? fileURLToPath(new URL('../../../dist/workbench.js', import.meta.url))
