import { defineTool, fileArg, type Tool, textPageArgs } from '@workbench/plugin-sdk'
import { z } from 'zod'
import type { Site } from './site.ts'

/** The parsers load with the first call, so a site that nobody uses costs no memory. */
const handlers = () => import('./handlers.ts')

const scalar = z.union([z.string(), z.number().transform(String), z.boolean()])
const value = z.union([scalar, fileArg])
const query = z.record(z.string(), z.union([scalar, z.array(scalar)])).optional()
const fields = z.record(z.string(), z.union([value, z.array(value)])).optional()
const button = z
  .string()
  .optional()
  .describe('With form: the text of the button to press, if it has several.')
const headers = z
  .record(z.string(), z.string())
  .optional()
  .describe('Only harmless ones, such as Accept, Content-Type or X-Requested-With.')

/** `<name>__get`, which reads a site's pages, JSON and files, and `<name>__send`, which writes. */
export function siteTools(given: Site): Tool[] {
  const site = { ...given, origins: given.origins.map((it) => new URL(it).origin) }
  const { name, title, origins, home = '/' } = site
  if (origins.length === 0 || origins.some((it) => !it.startsWith('http'))) {
    throw new TypeError('siteTools needs at least one origin, and each must be http or https.')
  }
  const path = z
    .string()
    .max(8000)
    .describe(`A path such as ${home}, or an address on ${origins.join(' or ')}.`)

  const get = defineTool({
    name: `${name}__get`,
    integration: name,
    effect: 'read',
    description: `Read a page, JSON or a file from ${title}, logged in as the user. Start at ${home} and follow the links. A page comes as Markdown, where each link is a path for this tool and each form runs from {form ID METHOD path} to {end form}, with its {type name="value"} fields and its buttons. Submit a POST form with ${name}__send. No scripts run, so prefer a tool of ${name} that is made for the job, and use the browser tools for a page that needs scripts.`,
    keywords: ['website', 'page', 'open', 'fetch', 'browse', 'search', 'download'],
    inputSchema: z.object({
      path: path.default(home),
      query: query.describe('Added to the path. With form, the fields to fill in.'),
      form: z
        .string()
        .optional()
        .describe('The ID of a GET form on that page to submit, such as a search.'),
      button,
      headers,
      ...textPageArgs,
    }),
    handler: async (ctx, args) => (await handlers()).get(ctx, site, args),
  })

  const send = defineTool({
    name: `${name}__send`,
    integration: name,
    effect: 'destructive',
    description: `Submit a form or send a request to ${title}, logged in as the user. For a form, read its page with ${name}__get, then give that page's path, the form's ID, and only the fields to change: its hidden fields, defaults and CSRF token are kept. Without form, it sends json, fields or body straight to the path. The result says where the site ended up and how that page starts. Read it, since a site may refuse a form with status 200. Prefer a tool of ${name} that is made for the job.`,
    keywords: ['website', 'post', 'submit', 'create', 'edit', 'update', 'delete', 'upload'],
    inputSchema: z.object({
      path,
      form: z.string().optional().describe('The ID of a form on the page at path.'),
      fields: fields.describe(
        'Form fields by name. A checkbox takes true or false, a list a choice or several, and a file field {"$file": id}.',
      ),
      button,
      next: z
        .array(z.object({ form: z.string(), fields, button }))
        .max(5)
        .optional()
        .describe('More forms to submit, each on the page that the last gave, as after a preview.'),
      method: z
        .enum(['POST', 'PUT', 'PATCH', 'DELETE', 'GET'])
        .optional()
        .describe('POST by default. GET is for a link that changes something.'),
      json: z.unknown().optional().describe('A body to send as JSON.'),
      body: z
        .union([z.string(), fileArg])
        .optional()
        .describe('A body to send as it is. Give its Content-Type in headers.'),
      query: query.describe('Added to the path.'),
      headers,
    }),
    handler: async (ctx, args) => (await handlers()).send(ctx, site, args),
  })
  return [get, send]
}
