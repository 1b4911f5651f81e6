import {
  type ContentBlock,
  completable,
  inputRequired,
  inputResponse,
  type McpServer,
  ResourceTemplate,
} from '@modelcontextprotocol/server'
import { z } from 'zod'
import { form } from './asking-tools.ts'
import { embedded, image, text } from './content.ts'

const described = { description: 'For the conformance suite.' }
const prompt = (...blocks: ContentBlock[]) => ({
  messages: blocks.map((content) => ({ role: 'user' as const, content })),
})

export function addResources(server: McpServer) {
  const contents = {
    'static-text': { mimeType: 'text/plain', text: 'Static text.' },
    'static-binary': { mimeType: image.mimeType, blob: image.data },
    'watched-resource': { mimeType: 'text/plain', text: 'It never changes.' },
  }
  for (const [name, content] of Object.entries(contents)) {
    const uri = `test://${name}`
    server.registerResource(name, uri, described, () => ({ contents: [{ uri, ...content }] }))
  }

  const template = new ResourceTemplate('test://template/{id}/data', { list: undefined })
  server.registerResource('template', template, described, ({ href }, { id }) => ({
    contents: [{ uri: href, mimeType: 'application/json', text: JSON.stringify({ id }) }],
  }))
  server.server.setRequestHandler('resources/subscribe', () => ({}))
  server.server.setRequestHandler('resources/unsubscribe', () => ({}))
}

export function addPrompts(server: McpServer) {
  server.registerPrompt('test_simple_prompt', described, () => prompt(text('A simple prompt.')))
  server.registerPrompt('test_prompt_with_image', described, () => prompt(image, text('Look.')))

  const arg1 = completable(z.string(), (typed) => [`${typed}…`])
  server.registerPrompt(
    'test_prompt_with_arguments',
    { ...described, argsSchema: z.object({ arg1, arg2: z.string() }) },
    (args) => prompt(text(JSON.stringify(args))),
  )
  server.registerPrompt(
    'test_prompt_with_embedded_resource',
    { ...described, argsSchema: z.object({ resourceUri: z.string() }) },
    ({ resourceUri }) => prompt(embedded(resourceUri), text('Read it.')),
  )
  server.registerPrompt('test_input_required_result_prompt', described, ({ mcpReq }) => {
    const answer = inputResponse(mcpReq.inputResponses, 'user_context')
    if (answer.kind !== 'missing') return prompt(text(JSON.stringify(answer)))
    return inputRequired({ inputRequests: { user_context: form({ context: { type: 'string' } }) } })
  })
}
