import { sql } from 'kysely'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { openEngine } from '../../src/engines/open.ts'
import { openStore } from '../../src/index.ts'
import { activityRepository } from '../../src/repositories/activity/index.ts'
import { STEP } from '../../src/repositories/activity/series.ts'
import { call, change } from '../activity-samples.ts'
import { rawEngine } from '../backends.ts'
import { KEY, START, user } from '../samples.ts'

const ROWS = 8 * STEP

/** Ann is busy throughout. Bob stopped early, and left more series than one step holds. */
function entryAt(index) {
  const ms = Math.floor(index / 3)
  if (index === 7) return call(ms, { tool: 'rare\0' })
  if (index % 701 === 0) return change(ms)
  if (index < 2 * STEP && index % 4 > 0) {
    const outcome = index % 5 === 0 ? 'TIMEOUT' : 'ok'
    return call(ms, { userId: 'bob', agentId: 'key_2', tool: `t${index % 3001}`, outcome })
  }
  if (index % 41 === 0) return call(ms, { integration: 'wiki', tool: `wiki_${index % 7}` })
  return call(ms, { tool: `desk_${index % 20}` })
}

const FILTERS = [
  {},
  { userId: 'bob' },
  { agentId: 'key_2', to: START + 900 },
  { tool: 'rare\0' },
  { tool: 'absent' },
  { kind: 'change', from: START + 500 },
  { outcome: 'error' },
  { userId: 'ann', integration: 'wiki' },
  { agentId: 'key_2', integration: 'wiki' },
]

function matches(entry, { outcome = entry.outcome, from = 0, to = Infinity, ...exact }) {
  return (
    Object.entries(exact).every(([field, value]) => entry[field] === value) &&
    (outcome === 'error' ? entry.outcome !== 'ok' : entry.outcome === outcome) &&
    entry.at >= from &&
    entry.at < to
  )
}

export function activityAtLengthSuite({ createUrl }) {
  let newestFirst
  let store
  let db
  let url
  let isPostgres

  beforeAll(async () => {
    url = await createUrl()
    isPostgres = url.startsWith('postgres')
    store = await openStore({ url, key: KEY })
    db = (await openEngine(url, () => {})).db
    for (const id of ['ann', 'bob']) await store.users.insert(user(id))
    const entries = Array.from({ length: ROWS }, (_, index) => entryAt(index))
    newestFirst = entries.toSorted((a, b) => (a.id < b.id ? 1 : -1))
    while (entries.length > 0) await store.activity.append(entries.splice(0, 1000))
    if (isPostgres) await sql`analyze`.execute(db)
  })
  afterAll(() => Promise.all([store.close(), db.destroy()]))

  it.each(FILTERS)('pages %j as a plain scan would', async (filter) => {
    let before
    for (const limit of [1, 10, 201, 51]) {
      const page = await store.activity.list(filter, { before, limit })
      const scan = newestFirst.filter((it) => matches(it, filter) && (!before || it.id < before))
      expect(page).toEqual(scan.slice(0, limit))
      before = page.at(-1)?.id ?? before
    }
  })

  /** The steps of a statement's plan that go through more of `activity` than they should. */
  async function longReads(engine, { sql: text, parameters }) {
    const explain = isPostgres ? 'explain (analyze, format json)' : 'explain query plan'
    const rows = await engine.prepare(`${explain} ${text}`)(parameters)
    if (!isPostgres) {
      const bySeries = /"series" = /.test(text)
      const isLong = ({ detail }) =>
        /^SCAN activity/.test(detail) || (bySeries && /^SEARCH activity .*\(id[<>]/.test(detail))
      return rows.filter(isLong)
    }
    const nodes = (node) => [node, ...(node.Plans ?? []).flatMap(nodes)]
    const read = (node) =>
      (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops']
    return nodes(rows[0]['QUERY PLAN'][0].Plan).filter(
      (node) => node['Relation Name'] === 'activity' && read(node) > STEP,
    )
  }

  async function longReadsOf(engine, filter) {
    const statements = []
    const watched = db.withPlugin({
      transformQuery({ node, queryId }) {
        statements.push(db.getExecutor().compileQuery(node, queryId))
        return node
      },
      transformResult: async ({ result }) => result,
    })
    await activityRepository({ db: watched }).list(filter, { limit: 51 })
    expect(statements.length).toBeGreaterThan(1)
    return (await Promise.all(statements.map((it) => longReads(engine, it)))).flat()
  }

  it('has no query plan that reads through the table, as it would without its index', async () => {
    const engine = await rawEngine(url)
    for (const filter of FILTERS) {
      expect(await longReadsOf(engine, filter), JSON.stringify(filter)).toEqual([])
    }
    await db.schema.dropIndex('activity_by_series').execute()
    expect(await longReadsOf(await rawEngine(url), { tool: 'rare\0' })).not.toEqual([])
  })

  it('prunes more than one step holds, and lets other work run meanwhile', async () => {
    const countRows = async () =>
      (await sql`select count(*) as n from activity`.execute(db)).rows[0].n
    const pruning = store.activity.prune(START + STEP)
    await new Promise(setImmediate)
    expect(await countRows()).toBeGreaterThan(ROWS - 3 * STEP)
    await pruning
    expect(await countRows()).toBe(ROWS - 3 * STEP)
    const series = db.selectFrom('activity_series').select('user_id').distinct()
    expect(await series.execute()).toEqual([{ user_id: 'ann' }])
  })
}
