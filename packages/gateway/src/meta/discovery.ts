import { type Catalog, signatureOf } from '@workbench/core'
import { z } from 'zod'
import { defineMetaTool, type MetaTool } from './meta-tool.ts'

const MAX_QUERY_LENGTH = 2000

export const discoveryTools = (catalog: Catalog): MetaTool[] => [
  defineMetaTool({
    name: 'search_tools',
    description:
      "Find tools that act in the user's accounts. Start here: say what you want to do in plain words. The best matches come first, with their schemas; run them with execute_tools.",
    readOnly: true,
    inputSchema: z.object({
      query: z
        .string()
        .max(MAX_QUERY_LENGTH, `A query is at most ${MAX_QUERY_LENGTH} characters.`)
        .describe('Such as "reply to an email". Empty lists the tools.'),
      integration: z.string().optional().describe('Search only this integration.'),
      limit: z.int().min(1).max(100).default(10),
      signatures: z.boolean().optional().describe('TypeScript, with result types.'),
    }),
    run: async ({ caller }, args) => ({ value: await catalog.search(caller, args) }),
  }),

  defineMetaTool({
    name: 'get_tool_schema',
    description: "Get the JSON Schema of a tool's arguments.",
    readOnly: true,
    inputSchema: z.object({
      tool: z.string(),
      at: z.string().optional().describe('Opens a part that was cut short.'),
      signatures: z.boolean().optional(),
    }),
    async run({ caller, signal }, args) {
      const { tool } = await catalog.find(caller, args, { signal })
      return {
        value: args.signatures
          ? { signature: await signatureOf(tool, 'full') }
          : { schema: tool.schema(args.at) },
      }
    },
  }),

  defineMetaTool({
    name: 'list_integrations',
    description: 'List the integrations, which of them the user has connected, and their accounts.',
    readOnly: true,
    inputSchema: z.object({}),
    async run({ caller }) {
      const integrations = (await catalog.integrations(caller)).map((entry) => ({
        name: entry.name,
        version: entry.version,
        connected: entry.connected,
        health: entry.health.state,
        problem: entry.connected ? undefined : entry.health.problem,
        accounts: entry.accounts.map(({ account, status, isDefault, config }) => ({
          account,
          status,
          firstLogin: config.firstLogin,
          isDefault,
        })),
      }))
      return { value: { integrations } }
    },
  }),

  defineMetaTool({
    name: 'whoami',
    description: 'Get the workbench user that you act for.',
    readOnly: true,
    inputSchema: z.object({}),
    run: ({ caller }) => ({ value: { id: caller.userId, email: caller.email } }),
  }),
]
