import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'

const ToolSchema = z.object({
  server: z.string(),
  name: z.string(),
  // MCP leaves a missing description out, where the file has null.
  description: z
    .string()
    .nullable()
    .transform((text) => text ?? undefined),
  inputSchema: z.record(z.string(), z.unknown()),
})

export type RealTool = z.infer<typeof ToolSchema>

/** Each server's tools, by a name that workbench accepts for that server. */
export function readServers(dir: string): Map<string, RealTool[]> {
  const text = readFileSync(join(dir, 'real-mcp-tools.json'), 'utf8')
  const servers = new Map<string, RealTool[]>()
  for (const tool of z.array(ToolSchema).min(1).parse(JSON.parse(text))) {
    const name = tool.server.toLowerCase().replace(/[^a-z0-9]+/g, '-')
    servers.set(name, [...(servers.get(name) ?? []), tool])
  }
  return servers
}
