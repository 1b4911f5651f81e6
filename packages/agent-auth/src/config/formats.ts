import { shellLine } from '@workbench/common'
import { stringify as toToml } from 'smol-toml'

/** One MCP server in an agent's configuration. */
export interface ServerEntry {
  name: string
  url: string
  headers?: Record<string, string>
  isSse?: true
}

interface Format {
  label: string
  /** Where the text goes. */
  where: string
  /** How to start the OAuth sign-in afterwards. */
  signIn: string
  render(entries: ServerEntry[]): string
}

export const AGENT_CLIENTS = ['claude-code', 'codex', 'cursor', 'vscode', 'gemini'] as const
export type AgentClient = (typeof AGENT_CLIENTS)[number]

const toJson = (value: unknown) => JSON.stringify(value, null, 2)

const byName = (entries: ServerEntry[], fields: (entry: ServerEntry) => object) =>
  Object.fromEntries(entries.map((entry) => [entry.name, fields(entry)]))

const transportOf = ({ isSse }: ServerEntry) => (isSse ? 'sse' : 'http')
const typed = (entry: ServerEntry) => ({
  type: transportOf(entry),
  url: entry.url,
  headers: entry.headers,
})

function claudeCommand(entry: ServerEntry): string {
  const { name, url, headers = {} } = entry
  // `--header` takes every word that follows it, so it comes last.
  const flags = Object.entries(headers).flatMap(([key, value]) => ['--header', `${key}: ${value}`])
  return `claude mcp add --transport ${transportOf(entry)} --scope user ${shellLine([name, url, ...flags])}`
}

export const FORMATS: Record<AgentClient, Format> = {
  'claude-code': {
    label: 'Claude Code',
    where: 'Run this in a terminal.',
    signIn: 'In Claude Code, type /mcp and choose workbench to sign in.',
    render: (entries) => entries.map(claudeCommand).join('\n'),
  },
  codex: {
    label: 'Codex',
    where: 'Add this to ~/.codex/config.toml.',
    signIn: 'Run "codex mcp login workbench" to sign in.',
    render(entries) {
      // Codex does not speak SSE.
      const servers = byName(
        entries.filter(({ isSse }) => !isSse),
        ({ url, headers }) => ({ url, http_headers: headers }),
      )
      return toToml({ mcp_servers: servers }).trim()
    },
  },
  cursor: {
    label: 'Cursor',
    where: 'Merge this into ~/.cursor/mcp.json.',
    signIn: "Find workbench in Cursor's MCP settings to sign in.",
    render: (entries) =>
      toJson({ mcpServers: byName(entries, ({ url, headers }) => ({ url, headers })) }),
  },
  vscode: {
    label: 'VS Code',
    where: 'Run the command "MCP: Open User Configuration" and merge this into that file.',
    signIn: 'Start the server from that file, and VS Code asks you to sign in.',
    render: (entries) => toJson({ servers: byName(entries, typed) }),
  },
  gemini: {
    label: 'Gemini CLI',
    where: 'Merge this into ~/.gemini/settings.json.',
    signIn: 'In Gemini CLI, type "/mcp auth workbench" to sign in.',
    render: (entries) =>
      toJson({
        mcpServers: byName(entries, typed),
      }),
  },
}
