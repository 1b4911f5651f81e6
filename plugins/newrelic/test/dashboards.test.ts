import { expect, test } from 'vitest'
import { addWidgetsToDashboardPage, getDashboard } from '../tools/index.ts'
import { actorReply, mutationReply, newrelic, urlOf } from './newrelic.ts'

const query = 'SELECT count(*) FROM Transaction TIMESERIES'
const layout = { column: 1, row: 1, width: 4, height: 3 }
const rawConfiguration = { legend: { enabled: true }, nrqlQueries: [{ accountIds: [7], query }] }
const widget = { id: '11', title: 'Throughput', layout }
const summary = { guid: 'D', name: 'Shop', accountId: 7 }
const outline = { ...summary, permalink: urlOf('D') }
const widgets = [{ ...widget, visualization: { id: 'viz.line' }, rawConfiguration }]
const dashboard = actorReply({
  entity: {
    ...outline,
    type: 'DASHBOARD',
    description: 'Checkout health',
    pages: [{ guid: 'P', name: 'Overview', widgets }],
  },
})

test('reads a dashboard down to its queries', async () => {
  const { request, result } = await newrelic.run(getDashboard, { guid: 'D' }, dashboard)
  const widgets = [{ ...widget, visualization: 'viz.line', queries: [query] }]
  expect(request.json.variables).toEqual({ guid: 'D' })
  expect(result).toEqual({
    ...summary,
    description: 'Checkout health',
    url: urlOf('D'),
    pages: [{ guid: 'P', name: 'Overview', widgets }],
  })
})

test('gives whole configurations on request', async () => {
  const args = { guid: 'D', includeConfiguration: true }
  const { result } = await newrelic.run(getDashboard, args, dashboard)
  expect(result.pages[0].widgets[0].configuration).toEqual(rawConfiguration)
})

test.each([
  [null, 'matches nothing'],
  [{ ...outline, type: 'HOST' }, 'is of type HOST'],
])('says when a guid is no dashboard (%#)', async (entity, message) => {
  const { error } = await newrelic.fail(getDashboard, { guid: 'D' }, actorReply({ entity }))
  expect(error).toMatchObject({ code: 'INVALID_ARGS', message: expect.stringContaining(message) })
})

test('adds a chart, a note and a copied widget', async () => {
  const widgets = [
    { title: 'Load', query, layout: { column: 1, row: 1 }, configuration: { legend: {} } },
    { markdown: '# Notes' },
    { visualization: 'viz.area', configuration: rawConfiguration },
  ]
  const { request, result } = await newrelic.run(
    addWidgetsToDashboardPage,
    { pageGuid: 'P', widgets },
    mutationReply({ errors: null }),
  )
  expect(request.json.variables).toEqual({
    guid: 'P',
    widgets: [
      {
        title: 'Load',
        layout,
        visualization: { id: 'viz.line' },
        rawConfiguration: { legend: {}, nrqlQueries: [{ accountIds: [1234567], query }] },
      },
      { visualization: { id: 'viz.markdown' }, rawConfiguration: { text: '# Notes' } },
      { visualization: { id: 'viz.area' }, rawConfiguration },
    ],
  })
  expect(result).toEqual({ pageGuid: 'P', added: 3, url: urlOf('P') })
})

test.each([{ title: 'Empty' }, { query, markdown: 'Both' }])(
  'refuses the widget %j',
  async (bad) => {
    const { error } = await newrelic.fail(addWidgetsToDashboardPage, {
      pageGuid: 'P',
      widgets: [bad],
    })
    expect(error.code).toBe('INVALID_ARGS')
  },
)

test('a missing page is an error', async () => {
  const reply = mutationReply({ errors: [{ type: 'PAGE_NOT_FOUND', description: null }] })
  const args = { pageGuid: 'D', widgets: [{ query }] }
  const { error } = await newrelic.fail(addWidgetsToDashboardPage, args, reply)
  expect(error.message).toBe('New Relic reported an error: PAGE_NOT_FOUND')
})
