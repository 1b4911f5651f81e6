import { expect, test } from 'vitest'
import { createMetrics } from './metrics.ts'

test('labels stay few however many names there are, and no call goes uncounted', async () => {
  const metrics = createMetrics(() => ({ waiting: 2, dropped: 3 }))
  for (let index = 0; index < 1000; index++) {
    metrics.observe({ door: 'mcp', integration: `i"${index}`, outcome: `E${index}`, durationMs: 1 })
  }
  metrics.observe({ door: 'mcp', integration: 'i"0', outcome: 'ok', durationMs: 1 })
  await metrics.scrape()
  const lines = (await metrics.scrape()).text.split('\n')
  expect(lines.filter((line) => line.startsWith('workbench_calls_total'))).toHaveLength(102)
  expect(lines).toEqual(
    expect.arrayContaining([
      'workbench_calls_total{door="mcp",integration="(other)",outcome="(other)"} 900',
      'workbench_calls_total{door="mcp",integration="i\\"0",outcome="ok"} 1',
      'workbench_activity_waiting 2',
      'workbench_activity_dropped_total 3',
    ]),
  )
})
