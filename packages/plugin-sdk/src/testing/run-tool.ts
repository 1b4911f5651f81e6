import type { Fetch } from '@workbench/common'
import { type Progress, withProgress } from '../api/progress.ts'
import { ToolError } from '../api/tool-error.ts'
import { prepareSchema } from '../schema/prepare.ts'
import type { Tool, ToolContext } from '../tool.ts'
import { scriptedFetch } from './scripted-fetch.ts'

export interface RunOptions {
  /** Stands in for `ctx.http`, with no credential or host check. Without it, a request throws. */
  fetch?: Fetch
  config?: Record<string, string>
  token?: string
  userId?: string
  /** Gets each update that the tool gives to `reportProgress`. */
  onProgress?(update: Progress): void
}

/** A context for testing a function that takes one. */
export function testContext(options: RunOptions = {}): ToolContext {
  const { fetch = scriptedFetch().fetch, config = {}, token, userId = 'test-user' } = options
  const ctx: ToolContext = {
    userId,
    http: fetch,
    getConfig: () => ({ ...config }),
    async getToken() {
      if (token !== undefined) return token
      throw new ToolError('NOT_CONNECTED', 'The tool asked for a token. Pass `token` in the test.')
    },
  }
  return options.onProgress ? withProgress(ctx, options.onProgress) : ctx
}

/** Validates `args` as the gateway does, then runs the handler. */
export async function runTool<Args, Result>(
  tool: Tool<Args, Result>,
  args: unknown,
  options: RunOptions = {},
): Promise<Awaited<Result>> {
  const parsed = await prepareSchema(tool.inputSchema).parse(args)
  return await tool.handler(testContext(options), parsed as Args)
}
