import { freePort } from '@workbench/fixtures/http'
import { answers, type Sandbox } from './sandbox.ts'

/**
 * Runs a stdio MCP server behind mcp-proxy on loopback, and gives its URL. With `apiKey`, a request
 * needs that key in `X-API-Key`.
 */
export async function serveOverHttp(sandbox: Sandbox, command: string[], apiKey?: string) {
  const port = String(await freePort())
  const flags = ['--host', '127.0.0.1', '--port', port, ...(apiKey ? ['--apiKey', apiKey] : [])]
  const bridge = sandbox.start('mcp-proxy', [...flags, '--', ...command])
  await bridge.until(() => answers(`http://127.0.0.1:${port}/ping`))
  return `http://127.0.0.1:${port}/mcp`
}

/** server-everything listens on every interface, and has no setting for that. */
const ON_LOOPBACK = `--import=data:text/javascript,${encodeURIComponent(`
  import { Server } from "node:net"
  const { listen } = Server.prototype
  Server.prototype.listen = function (port, done) { return listen.call(this, port, "127.0.0.1", done) }`)}`

/** Runs server-everything in its own HTTP server. Given the `port` of an earlier run, it restarts there. */
export async function startEverything(
  sandbox: Sandbox,
  transport: 'streamableHttp' | 'sse',
  port?: number,
) {
  port ??= await freePort()
  const env = { PORT: String(port), NODE_OPTIONS: ON_LOOPBACK }
  const running = sandbox.start('mcp-server-everything', [transport], { env })
  const origin = `http://127.0.0.1:${port}`
  await running.until(() => answers(origin))
  return {
    origin,
    port,
    url: `${origin}/${transport === 'sse' ? 'sse' : 'mcp'}`,
    stop: running.stop,
  }
}
