import { expect, it } from 'vitest'
import { call, change } from '../activity-samples.ts'
import { ODD_TEXTS, START } from '../samples.ts'

const QUARTER = 15 * 60_000
const ALL = { limit: 100 }

export function activityContract(setUp) {
  it('lists newest first, by each filter and by several', async () => {
    const { activity } = await setUp()
    const entries = [
      call(0, { account: 'work' }),
      call(1, { userId: 'bob', agentId: 'key_2' }),
      call(2, { outcome: 'TIMEOUT' }),
      call(3, { integration: 'wiki', tool: 'wiki_get', outcome: 'NOT_ALLOWED' }),
      change(4),
      change(5, { userId: undefined, email: undefined }),
    ]
    await activity.append(entries)
    const cases = [
      [{}, [5, 4, 3, 2, 1, 0]],
      [{ userId: 'ann' }, [4, 3, 2, 0]],
      [{ kind: 'change' }, [5, 4]],
      [{ agentId: 'key_2' }, [1]],
      [{ integration: 'wiki' }, [3]],
      [{ tool: 'desk_get', userId: 'ann' }, [2, 0]],
      [{ outcome: 'error' }, [3, 2]],
      [{ outcome: 'TIMEOUT' }, [2]],
      [{ from: START + 1, to: START + 3 }, [2, 1]],
      [{ agentId: 'key_2', userId: 'ann' }, []],
    ]
    for (const [filter, expected] of cases) {
      expect(await activity.list(filter, ALL), JSON.stringify(filter)).toEqual(
        expected.map((index) => entries[index]),
      )
    }
  })

  it('pages through one millisecond while more arrives', async () => {
    const { activity } = await setUp()
    const [a, b, c] = [call(0), call(0), call(0)]
    await activity.append([a, b, c])
    expect(await activity.list({}, { limit: 2 })).toEqual([c, b])
    await activity.append([call(0)])
    expect(await activity.list({}, { limit: 2, before: b.id })).toEqual([a])
  })

  it('counts calls by the quarter of an hour, and a batch that comes twice once', async () => {
    const { activity } = await setUp()
    const batch = [call(0), call(QUARTER - 1, { outcome: 'TIMEOUT' }), change(1)]
    await activity.append(batch)
    await activity.append([...batch, call(2), call(QUARTER), call(3, { userId: 'bob' })])
    const second = { at: START + QUARTER, calls: 1, errors: 0 }
    expect(await activity.tallies('ann', 0)).toEqual([{ at: START, calls: 3, errors: 1 }, second])
    expect(await activity.tallies('ann', START + 1)).toEqual([second])
    expect(await activity.list({}, ALL)).toHaveLength(6)
  })

  it('prunes what is old, with its names, and keeps a series that goes on', async () => {
    const { activity } = await setUp()
    const kept = call(QUARTER)
    await activity.append([kept])
    await activity.append([call(0), call(QUARTER - 1, { tool: 'desk_old' })])
    await activity.prune(START + QUARTER, AbortSignal.abort())
    expect(await activity.list({}, ALL)).toHaveLength(3)

    await activity.prune(START + QUARTER)
    expect(await activity.list({}, ALL)).toEqual([kept])
    expect(await activity.tallies('ann', 0)).toHaveLength(1)
    const tools = []
    for await (const part of activity.values('ann')) tools.push(...part.map(({ tool }) => tool))
    expect(tools).toEqual(['desk_get'])
  })

  it('keeps odd text exact and apart', async () => {
    const { activity } = await setUp()
    const entries = ODD_TEXTS.map((tool) => call(0, { tool }))
    await activity.append(entries)
    for (const entry of entries) {
      expect(await activity.list({ tool: entry.tool }, ALL)).toEqual([entry])
    }
  })
}
