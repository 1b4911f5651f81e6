import { setTimeout as sleep } from 'node:timers/promises'
import {
  fromJsonSchema,
  type McpServer,
  type ServerContext,
  type ServerNotifier,
} from '@modelcontextprotocol/server'
import { addTools, audio, embedded, image, say, text } from './content.ts'

const PAUSE_MS = 50
const STRING = { type: 'string' } as const

/** Has each keyword that the suite expects a listing to preserve. */
const RICH_SCHEMA = {
  $schema: 'https://json-schema.org/draft/2020-12/schema',
  type: 'object',
  $defs: { address: { $anchor: 'addressDef', type: 'object', properties: { city: STRING } } },
  properties: { address: { $ref: '#/$defs/address' }, phone: STRING, email: STRING },
  allOf: [{ anyOf: [{ required: ['phone'] }, { required: ['email'] }] }],
  if: { required: ['address'] },
  // biome-ignore lint/suspicious/noThenProperty: it is a JSON Schema keyword
  then: { required: ['phone'] },
  else: { required: ['email'] },
  additionalProperties: false,
} as const
const HEADER_SCHEMA = {
  type: 'object',
  properties: { region: { ...STRING, 'x-mcp-header': 'Region' } },
} as const

async function logThrice({ mcpReq }: ServerContext) {
  for (const step of ['started', 'working', 'finished']) {
    await mcpReq.log('info', step)
    await sleep(PAUSE_MS)
  }
  return say('Logged.')
}

/** The tools that ask nothing of the client. */
export function addPlainTools(server: McpServer, notify: ServerNotifier) {
  addTools(server, {
    test_simple_text: () => say('Plain text.'),
    test_image_content: () => ({ content: [image] }),
    test_audio_content: () => ({ content: [audio] }),
    test_embedded_resource: () => ({ content: [embedded('test://embedded-resource')] }),
    test_multiple_content_types: () => ({
      content: [text('Three kinds.'), image, embedded('test://mixed-content-resource')],
    }),
    test_error_handling: () => ({ ...say('This tool always fails.'), isError: true }),
    test_tool_with_logging: logThrice,
    test_logging_tool: logThrice,

    async test_tool_with_progress({ mcpReq }) {
      const progressToken = mcpReq._meta?.progressToken
      for (const progress of progressToken === undefined ? [] : [0, 50, 100]) {
        const params = { progressToken, progress, total: 100 }
        await mcpReq.notify({ method: 'notifications/progress', params })
        await sleep(PAUSE_MS)
      }
      return say('Finished.')
    },
    test_trigger_tool_change() {
      notify.toolsChanged()
      return say('Announced.')
    },
    test_trigger_prompt_change() {
      notify.promptsChanged()
      return say('Announced.')
    },
  })

  const schemas = { json_schema_2020_12_tool: RICH_SCHEMA, test_header_param: HEADER_SCHEMA }
  for (const [name, schema] of Object.entries(schemas)) {
    const listing = { description: 'Repeats its arguments.', inputSchema: fromJsonSchema(schema) }
    server.registerTool(name, listing, (args) => say(JSON.stringify(args)))
  }
}
