import { expect, test } from 'vitest'
import { REQUEST_SETS, readRequests } from './requests.ts'
import { loadShipped } from './shipped.ts'

const { plugins, registry } = await loadShipped()
const tools = registry.tools()

const META_TOOLS = ['curl_session']
const OTHER_PAGING =
  /^(page_?number|per_?page|page_?size|page_?token|max_?results|start_?at|offset|next_?cursor)$/i
const prefixes = new Set(
  [...tools.map((tool) => tool.name), ...META_TOOLS].map((name) => name.split('_')[0]),
)
const toolName = new RegExp(String.raw`\b(?:${[...prefixes].join('|')})_[a-z_]+\b`, 'g')

const namesOf = (faulty) => faulty.map((tool) => tool.name)
const argumentsOf = (tool) => tool.schema().properties ?? {}

test('every tool declares an effect', () => {
  // The registry fills in a missing effect, so ask the plugins.
  const declared = plugins.flatMap((plugin) => plugin.tools)
  expect(declared).toHaveLength(tools.length)
  expect(namesOf(declared.filter((tool) => !tool.effect))).toEqual([])
})

test('every tool has keywords and a description', () => {
  const bare = tools.filter((tool) => tool.keywords.length === 0 || !tool.description.trim())
  expect(namesOf(bare)).toEqual([])
})

test('every argument is described', () => {
  const undescribed = tools.flatMap((tool) =>
    Object.entries(argumentsOf(tool))
      .filter(([, schema]) => ![schema, ...(schema.anyOf ?? [])].some((form) => form.description))
      .map(([name]) => `${tool.name}: ${name}`),
  )
  expect(undescribed).toEqual([])
})

test('descriptions name only tools that exist', () => {
  const mentions = tools.flatMap((tool) => {
    const prose = [tool.description, ...descriptionsIn(tool.schema())].join(' ')
    return (prose.match(toolName) ?? []).map((name) => ({ name, by: tool.name }))
  })
  expect(mentions.length).toBeGreaterThan(100)
  expect(mentions.filter(({ name }) => !registry.tool(name) && !META_TOOLS.includes(name))).toEqual(
    [],
  )
})

test('a tool pages by limit and cursor, or not at all', () => {
  // The browser reads a live page in parts, by an offset into it.
  const ofServices = tools.filter((tool) => tool.integration.name !== 'browser')
  const odd = ofServices.filter((tool) => {
    const names = Object.keys(argumentsOf(tool))
    return (
      names.includes('limit') !== names.includes('cursor') ||
      names.some((name) => OTHER_PAGING.test(name))
    )
  })
  expect(namesOf(odd)).toEqual([])
})

test.each(REQUEST_SETS)('the %s set is labelled with real tools', (set) => {
  expect(readRequests(set, registry).length).toBeGreaterThanOrEqual(150)
})

function descriptionsIn(schema) {
  return Object.entries(schema ?? {}).flatMap(([key, value]) => {
    if (typeof value === 'object') return descriptionsIn(value)
    return key === 'description' ? [value] : []
  })
}
