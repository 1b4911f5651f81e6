import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import type { Workbench } from '@workbench/fixtures/workbench'
import { openConnection } from '../gateway/connection.ts'

export interface Way {
  /** Echoes the text, and rejects unless the answer holds it. */
  call(text: string): Promise<void>
  close(): void
}

const request = (id: number, method: string, params: unknown) =>
  JSON.stringify({ jsonrpc: '2.0', id, method, params })

function check(reply: string, text: string) {
  if (!reply.includes(text)) throw new Error(`A wrong answer: ${reply.slice(0, 300)}`)
}

/** The least that a client can do: one line to the process, and one line back. */
export async function direct([command = '', ...args]: string[], home: string): Promise<Way> {
  const child = spawn(command, args, { env: { HOME: home }, stdio: ['pipe', 'pipe', 'ignore'] })
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]()
  let id = 0
  async function exchange(method: string, params: unknown): Promise<string> {
    child.stdin.write(`${request(++id, method, params)}\n`)
    return (await lines.next()).value
  }
  await exchange('initialize', { protocolVersion: '2025-11-25', capabilities: {} })
  return {
    call: async (text) =>
      check(await exchange('tools/call', { name: 'echo', arguments: { text } }), text),
    close: () => child.kill(),
  }
}

const toolCall = (name: string, args: unknown) =>
  request(1, 'tools/call', { name, arguments: args })

/** Each door's path and body, for the server named `bench`. */
export const DOORS: Record<string, (args: unknown) => [string, string]> = {
  execute_tools: (args) => [
    '/mcp',
    toolCall('execute_tools', { executions: [{ tool: 'bench__echo', args }] }),
  ],
  '?expose=': (args) => ['/mcp?expose=bench', toolCall('bench__echo', args)],
  '/rest': (args) => ['/rest/bench', JSON.stringify({ tool: 'bench__echo', args })],
  '/mcp/<name>': (args) => ['/mcp/bench', toolCall('echo', args)],
}

export async function through(workbench: Workbench, key: string, door: string): Promise<Way> {
  const connection = await openConnection(workbench.port)
  const headers = `authorization: Bearer ${key}\r\nmcp-protocol-version: 2025-11-25\r\n`
  return {
    async call(text) {
      const [path = '', body = ''] = DOORS[door]?.({ text }) ?? []
      // A long result comes in parts, so its start must do.
      check((await connection.post(path, headers, body)).body, text.slice(0, 1000))
    },
    close: connection.close,
  }
}
