import { codeOf, messageOf } from '@workbench/common'
import type { Problem } from '@workbench/core'

/** Every search repeats these messages, and a server's own complaint can be long. */
const MAX_CAUSE_LENGTH = 300

export const stillLoading = (server: string): Problem => ({
  code: 'TOOLS_LOADING',
  message: `The tools of ${server} have not arrived yet. Try again in a few seconds.`,
})

export const tooManyTools = (server: string, kept: number): Problem => ({
  code: 'TOO_MANY_TOOLS',
  message: `${server} lists more than workbench keeps (2,000 tools, 4 MB or 200 pages), so only its first ${kept} tools can be found and run here. For the rest, connect the agent to /mcp/${server}.`,
})

/** Why the last attempt to list a server failed. `hasOldList` if an earlier one succeeded. */
export function notListed(server: string, error: unknown, hasOldList: boolean): Problem {
  const code = codeOf(error) ?? 'UPSTREAM_ERROR'
  const said = messageOf(error)
  const cause = said.length > MAX_CAUSE_LENGTH ? `${said.slice(0, MAX_CAUSE_LENGTH)}…` : said
  const state = hasOldList
    ? `The tools of ${server} are those that it listed earlier, and may have changed.`
    : `The tools of ${server} could not be listed.`
  const next =
    code === 'NOT_CONNECTED'
      ? `Call connect for ${server}, then try again.`
      : 'Try again in 30 seconds. If it lasts, whoever added the server should check its address and settings.'
  return { code, message: `${state} ${cause.replace(/[^.…]$/, '$&.')} ${next}` }
}
