import { defineTool, pageArgs, slicePage, ToolError } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { entityUrl } from './connection.ts'
import { mutate, queryActor, upstreamError } from './nerdgraph.ts'

const SEARCH_ENTITIES = `query SearchEntities($query: String!, $cursor: String) {
  actor { entitySearch(query: $query) { results(cursor: $cursor) {
    nextCursor
    entities { guid name domain type accountId reporting alertSeverity permalink tags { key values } }
  } } }
}`

const ADD_TAGS = `mutation AddTags($guid: EntityGuid!, $tags: [TaggingTagInput!]!) {
  result: taggingAddTagsToEntity(guid: $guid, tags: $tags) { errors { type message } }
}`

interface Entity {
  guid: string
  name: string
  domain: string
  type: string
  accountId: number
  reporting: boolean | null
  alertSeverity: string | null
  permalink: string
  tags: { key: string; values: string[] }[] | null
}

interface SearchResult {
  entitySearch: { results: { nextCursor: string | null; entities: Entity[] } | null } | null
}

const Filters = z.object({
  name: z.string().min(1).optional().describe('Part of the name.'),
  domain: z.string().min(1).optional().describe('APM, BROWSER, INFRA, MOBILE, SYNTH, VIZ, EXT…'),
  type: z.string().min(1).optional().describe('APPLICATION, HOST, DASHBOARD, MONITOR, SERVICE…'),
  alertSeverity: z
    .enum(['CRITICAL', 'WARNING', 'NOT_ALERTING', 'NOT_CONFIGURED'])
    .optional()
    .describe('Only entities in this state now.'),
  accountId: z.int().positive().optional().describe('Only this account. By default, all of them.'),
  tags: z
    .record(z.string().min(1), z.string())
    .optional()
    .describe('Tags that must all match, such as {"environment": "production"}.'),
})

const quote = (text: string) => `'${text.replace(/[\\']/g, '\\$&')}'`

function tagAttribute(key: string): string {
  // The search language documents no way to escape these inside backticks.
  if (/[`\\]/.test(key)) {
    throw new ToolError('INVALID_ARGS', `A tag key cannot hold a backtick or backslash: ${key}`)
  }
  return `tags.\`${key}\``
}

function toSearchQuery(filters: z.infer<typeof Filters>): string {
  const { name, domain, type, alertSeverity, accountId, tags = {} } = filters
  const clauses = [
    name && `name LIKE ${quote(name)}`,
    domain && `domain = ${quote(domain.toUpperCase())}`,
    type && `type = ${quote(type.toUpperCase())}`,
    alertSeverity && `alertSeverity = ${quote(alertSeverity)}`,
    accountId && `tags.accountId = '${accountId}'`,
    ...Object.entries(tags).map(([key, value]) => `${tagAttribute(key)} = ${quote(value)}`),
  ].filter(Boolean)
  if (clauses.length > 0) return clauses.join(' AND ')
  const names = Object.keys(Filters.shape).join(', ')
  throw new ToolError('INVALID_ARGS', `Give at least one filter: ${names}.`)
}

export const searchEntities = defineTool({
  name: 'newrelic_search_entities',
  description:
    'Find services, hosts, dashboards, monitors and other New Relic entities by name, type, tag or alert state. Gives the guid that other tools take, and shows what is alerting now. For metrics and logs, use newrelic_run_nrql.',
  integration: 'newrelic',
  effect: 'read',
  keywords: [
    'application',
    'app',
    'server',
    'list dashboards',
    'unhealthy',
    'health',
    'inventory',
    'service',
    'host',
    'alerting',
    'status',
  ],
  inputSchema: Filters.extend({
    includeTags: z.boolean().default(false).describe("Also return each entity's tags."),
    ...pageArgs({ maxLimit: 200 }),
  }),
  async handler(ctx, { includeTags, limit, cursor, ...filters }) {
    const query = toSearchQuery(filters)
    const { items, nextCursor } = await slicePage({ limit, cursor }, async (cursor) => {
      const actor = await queryActor<SearchResult>(ctx, SEARCH_ENTITIES, { query, cursor })
      const results = actor.entitySearch?.results
      if (!results) throw upstreamError('the search gave no result')
      return { items: results.entities, nextCursor: results.nextCursor }
    })
    const entities = items.map(({ permalink, tags, ...entity }) => ({
      ...entity,
      url: permalink,
      tags: includeTags
        ? Object.fromEntries((tags ?? []).map(({ key, values }) => [key, values]))
        : undefined,
    }))
    return { entities, nextCursor }
  },
})

export const addTagsToEntity = defineTool({
  name: 'newrelic_add_tags_to_entity',
  description:
    'Add tags to a service, host, dashboard or other New Relic entity, keeping those it has. Find its guid with newrelic_search_entities.',
  integration: 'newrelic',
  effect: 'write',
  keywords: ['label', 'owner', 'team', 'metadata'],
  inputSchema: z.object({
    guid: z.string().min(1).describe("The entity's guid."),
    tags: z
      .record(z.string().min(1), z.union([z.string(), z.array(z.string()).min(1)]))
      .refine((tags) => Object.keys(tags).length > 0, 'Give at least one tag.')
      .describe('A value or values for each key, such as {"team": "payments"}.'),
  }),
  async handler(ctx, { guid, tags }) {
    const url = entityUrl(ctx, guid)
    const added = Object.entries(tags).map(([key, values]) => ({ key, values: [values].flat() }))
    await mutate(ctx, ADD_TAGS, { guid, tags: added })
    return { guid, added, url }
  },
})
