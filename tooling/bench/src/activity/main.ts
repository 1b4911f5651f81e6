import { randomBytes } from 'node:crypto'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { exportCsv, readChoices } from '@workbench/activity'
import { hasPostgres, startPostgres } from '@workbench/fixtures/postgres'
import { openStore } from '@workbench/store'
import { FILTERS, fill, START } from './data.ts'
import { pageTimes, watch } from './measure.ts'

const SMALL = 10_000
const LARGE = Number(process.argv[2] ?? 1_000_000)
/** A query that read through the table would be near LARGE / SMALL. */
const MAX_RATIO = 10

async function compare(engine: string, createUrl: () => Promise<string>) {
  const key = randomBytes(32)
  const small = await openStore({ url: await createUrl(), key })
  const large = await openStore({ url: await createUrl(), key })
  await fill(small, SMALL)
  const writing = await watch(() => fill(large, LARGE))

  const pages: Record<string, unknown> = {}
  const paging = await watch(async () => {
    for (const [name, filter] of Object.entries(FILTERS)) {
      const [smallMs = 0, largeMs = 0] = await pageTimes([small.activity, large.activity], filter)
      const ratio = largeMs / smallMs
      if (ratio > MAX_RATIO) process.exitCode = 1
      const round = (value: number) => Number(value.toFixed(1))
      pages[name] = {
        'small, ms': round(smallMs),
        'large, ms': round(largeMs),
        ratio: round(ratio),
      }
    }
  })
  const choices = await watch(() => readChoices(large.activity))
  const exporting = await watch(async () => {
    for await (const _ of exportCsv(large.activity, { outcome: 'error' }));
  })
  const pruning = await watch(() => large.activity.prune(START + 86_400_000))

  console.log(`\n${engine}: ${LARGE} rows against ${SMALL}`)
  console.table(pages)
  console.table({
    writing,
    paging,
    choices,
    'exporting errors': exporting,
    'pruning a day': pruning,
  })
  await Promise.all([small.close(), large.close()])
}

const directory = await mkdtemp(join(tmpdir(), 'workbench-bench-'))
try {
  await compare('SQLite', async () => join(await mkdtemp(join(directory, 'db-')), 'workbench.db'))
} finally {
  await rm(directory, { recursive: true })
}

if (hasPostgres()) {
  const cluster = await startPostgres()
  await compare('PostgreSQL', () => cluster.createDatabase()).finally(() => cluster.close())
}
