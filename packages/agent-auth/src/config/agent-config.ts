import { type AgentClient, FORMATS, type ServerEntry } from './formats.ts'

export const KEY_PLACEHOLDER = 'YOUR_API_KEY'

/** Builds the list of servers, given the headers for those that workbench itself serves. */
export type Entries = (headers?: Record<string, string>) => ServerEntry[]

/** A remote server that gets an entry of its own. */
export interface RemoteEntry {
  name: string
  /** Where the agent reaches it without workbench. Absent when it goes through the relay. */
  ownUrl?: string
  /** At `ownUrl` it speaks the old HTTP+SSE transport. */
  isSse?: true
}

export const gatewayEntries =
  (publicUrl: string, remotes: RemoteEntry[] = []): Entries =>
  (headers) => [
    { name: 'workbench', url: `${publicUrl}/mcp`, headers },
    // workbench's key goes to workbench alone.
    ...remotes.map(({ name, ownUrl, isSse }) =>
      ownUrl ? { name, url: ownUrl, isSse } : { name, url: `${publicUrl}/mcp/${name}`, headers },
    ),
  ]

/** Ready text for one client: `text` signs in with OAuth, and `textWithKey` sends an API key. */
export function agentConfig(id: AgentClient, entries: Entries) {
  const { render, ...about } = FORMATS[id]
  return {
    id,
    ...about,
    text: render(entries()),
    textWithKey: render(entries({ Authorization: `Bearer ${KEY_PLACEHOLDER}` })),
  }
}
