import { connectAgent } from '@workbench/fixtures/agent'
import { startWorkbench, type Workbench } from '@workbench/fixtures/workbench'
import type { Schema } from './signature.ts'

export interface ListedTool {
  name: string
  description: string
  /** Absent for a meta-tool, which policies do not judge. */
  effect?: string
  effectVaries?: boolean
  schema: Schema
}

export interface ListedIntegration {
  name: string
  displayName: string
  description: string
  tools: ListedTool[]
}

export interface Catalogue {
  metaTools: ListedTool[]
  integrations: ListedIntegration[]
}

/** What a fresh install of the built server offers an agent. */
export async function readTools(): Promise<Catalogue> {
  const workbench = await startWorkbench()
  try {
    const key = await workbench.createKey()
    return {
      metaTools: await readMetaTools(workbench, key),
      integrations: await readIntegrations(workbench, key),
    }
  } finally {
    await workbench.close()
  }
}

async function readMetaTools(workbench: Workbench, key: string): Promise<ListedTool[]> {
  const agent = await connectAgent(`${workbench.url}/mcp`, key)
  const { tools } = await agent.client.listTools()
  await agent.close()
  return tools.map(({ name, description = '', inputSchema }) => ({
    name,
    description,
    schema: inputSchema as Schema,
  }))
}

async function readIntegrations(workbench: Workbench, key: string) {
  async function get<Body>(path: string) {
    const { status, body, text } = await workbench.request('GET', path, { key })
    if (status !== 200) throw new Error(`GET ${path} answered ${status}: ${text}`)
    return body as Body
  }
  const { integrations } = await get<{ integrations: { name: string }[] }>('/api/integrations')
  const read = ({ name }: { name: string }) => get<ListedIntegration>(`/api/integrations/${name}`)
  return Promise.all(integrations.map(read))
}
