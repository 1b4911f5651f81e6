import { tryParseJson } from '@workbench/common'
import { unfit } from '../errors.ts'
import { packageAt, programOf } from './command-line.ts'
import { appIn, type LocalEntry, type RemoteEntry, SOME_TOOLS_OFF } from './entry.ts'

/** These say how mcp-remote connects or shows its sign-in, which workbench decides for itself. */
const IGNORED = /^--(allow-http|debug|silent|enable-proxy|keep-alive|no-oauth|disable-cookies)$/
const IGNORED_WITH_VALUE =
  /^--(transport|protocol|host|bind-host|callback-path|auth-success-url|ping-interval|static-oauth-client-metadata|[a-z]+-timeout)$/

function bridgeArguments(entry: LocalEntry): string[] | undefined {
  if (programOf(entry.command) === 'mcp-remote') return entry.args
  const at = packageAt(entry)
  return /^mcp-remote(@\S+)?$/.test(entry.args[at] ?? '') ? entry.args.slice(at + 1) : undefined
}

/** The server that an entry reaches through mcp-remote, if it does. */
export function behindMcpRemote(entry: LocalEntry): RemoteEntry | undefined {
  const args = bridgeArguments(entry)?.flatMap(
    (arg) => /^(--[a-z-]+)=(.*)/s.exec(arg)?.slice(1) ?? arg,
  )
  if (!args) return undefined
  const remote: RemoteEntry = { url: '', headers: [], env: entry.env }

  for (let arg = args.shift(); arg !== undefined; arg = args.shift()) {
    if (arg === '--header') {
      const [name = '', ...value] = (args.shift() ?? '').split(':')
      remote.headers.push([name, value.join(':')])
    } else if (arg === '--static-oauth-client-info') {
      remote.app = appIn(tryParseJson(args.shift() ?? ''))
      if (!remote.app) throw unfit(`Its ${arg} must be JSON with a "client_id", and not a file.`)
    } else if (arg === '--ignore-tool') {
      throw unfit(SOME_TOOLS_OFF)
    } else if (IGNORED_WITH_VALUE.test(arg)) {
      args.shift()
    } else if (/^--[a-z-]+$/.test(arg)) {
      if (IGNORED.test(arg)) continue
      throw unfit(`It gives mcp-remote ${arg}, which workbench has no setting for.`)
    } else if (!arg.startsWith('-')) {
      // A second word is the port of mcp-remote's own callback.
      remote.url ||= arg
    }
  }
  if (!remote.url) throw unfit('It gives mcp-remote no URL.')
  return remote
}
