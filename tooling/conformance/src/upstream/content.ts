import type {
  CallToolResult,
  InputRequiredResult,
  McpServer,
  ServerContext,
} from '@modelcontextprotocol/server'

/** The suite reads no further than a file's type, so each holds only its signature. */
const base64 = (signature: string) => Buffer.from(signature, 'latin1').toString('base64')
export const image = {
  type: 'image',
  mimeType: 'image/png',
  data: base64('\x89PNG\r\n\x1a\n'),
} as const
export const audio = {
  type: 'audio',
  mimeType: 'audio/wav',
  data: base64('RIFF\x04\0\0\0WAVE'),
} as const

export const text = (words: string) => ({ type: 'text', text: words }) as const
export const say = (words: string): CallToolResult => ({ content: [text(words)] })
export const embedded = (uri: string) =>
  ({ type: 'resource', resource: { uri, mimeType: 'text/plain', text: 'Embedded.' } }) as const

type Reply = CallToolResult | InputRequiredResult
/** Tools that take no arguments, by name. */
export type Tools = Record<string, (context: ServerContext) => Reply | Promise<Reply>>

export function addTools(server: McpServer, tools: Tools) {
  for (const [name, run] of Object.entries(tools)) {
    server.registerTool(name, { description: `The suite's ${name}.` }, run)
  }
}
