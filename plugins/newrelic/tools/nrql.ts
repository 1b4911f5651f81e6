import { defineTool } from '@workbench/plugin-sdk'
import { z } from 'zod'
import { accountIdArg, resolveAccountId } from './connection.ts'
import { queryAccount, upstreamError } from './nerdgraph.ts'

const RUN_NRQL = `query RunNrql($accountId: Int!, $query: Nrql!, $timeout: Seconds) {
  actor { account(id: $accountId) { nrql(query: $query, timeout: $timeout) {
    results
    metadata { messages timeWindow { begin end } }
  } } }
}`

interface NrqlResult {
  results: Record<string, unknown>[] | null
  metadata: {
    messages: string[] | null
    timeWindow: { begin: number | null; end: number | null } | null
  } | null
}

const isoTime = (epochMs?: number | null) => (epochMs ? new Date(epochMs).toISOString() : undefined)

export const runNrql = defineTool({
  name: 'newrelic_run_nrql',
  description:
    "Run a NRQL query over an account's events, metrics, logs and traces: error rates, latency, throughput, log lines, open incidents. SHOW EVENT TYPES lists what can be queried. To find a service or host by name, use newrelic_search_entities.",
  integration: 'newrelic',
  effect: 'read',
  keywords: [
    'logs',
    'metrics',
    'errors',
    'slow',
    'response time',
    'traffic',
    'apm',
    'telemetry',
    'query',
    'count',
    'transactions',
    'latency',
  ],
  inputSchema: z.object({
    query: z
      .string()
      .min(1)
      .describe(
        'NRQL, such as: SELECT count(*) FROM TransactionError FACET appName SINCE 1 hour ago. Use LIMIT and OFFSET for more rows.',
      ),
    accountId: accountIdArg,
    timeoutSec: z.int().min(1).max(120).default(30).describe('How long New Relic may take.'),
  }),
  async handler(ctx, { query, accountId, timeoutSec }) {
    const { nrql } = await queryAccount<{ nrql: NrqlResult | null }>(ctx, RUN_NRQL, {
      accountId: resolveAccountId(ctx, accountId),
      query,
      timeout: timeoutSec,
    })
    if (!nrql) throw upstreamError('the query gave no result')
    const { messages, timeWindow } = nrql.metadata ?? {}
    return {
      results: nrql.results ?? [],
      since: isoTime(timeWindow?.begin),
      until: isoTime(timeWindow?.end),
      warnings: messages?.length ? messages : undefined,
    }
  },
})
