import { fileURLToPath } from 'node:url'
import { scriptedFetch, testContext } from '@workbench/plugin-sdk/testing'
import { createRegistry, loadPlugin } from '@workbench/registry'
import { expect, test } from 'vitest'

const custom = await loadPlugin(
  fileURLToPath(new URL('../../../examples/timesheets', import.meta.url)),
)
const registry = createRegistry({ custom })
const [timesheets] = registry.integrations()

test('timesheets loads without a problem, and keeps its recipe', () => {
  expect(registry.problems).toEqual([])
  expect(timesheets.auth.reconnect.steps.flatMap(({ value }) => value ?? [])).toEqual([
    '{{cred:username}}',
    '{{cred:password}}',
    '{{totp:otp}}',
  ])
})

test('timesheets_list_hours asks for a week on the declared host', async () => {
  const entry = { date: '2026-03-02', project: 'Shop', hours: 7.5 }
  const { fetch, requests } = scriptedFetch([{ id: 1, ...entry }])
  const tool = registry.tool('timesheets_list_hours')
  const result = await tool.handler(
    testContext({ fetch }),
    await tool.parse({ date: '2026-03-04' }),
  )
  expect(requests[0].url).toBe('https://timesheets.example.com/ajax/week?date=2026-03-04')
  expect(result).toEqual({ entries: [entry] })
})
