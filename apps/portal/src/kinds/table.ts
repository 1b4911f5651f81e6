import { apiKind } from './api/index.ts'
import { command } from './command/index.ts'
import type { Kind } from './kind.ts'
import { mcp } from './mcp/index.ts'
import { site } from './site/index.ts'

/** By the API's `kind`. A kind that is missing here shows and works, but has no form. */
export const KINDS: ReadonlyMap<string, Kind> = new Map([
  ['mcp', mcp],
  ['command', command],
  ['api', apiKind],
  ['site', site],
])
