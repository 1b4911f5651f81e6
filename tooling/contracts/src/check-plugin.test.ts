import { expect, test } from 'vitest'
import { check, exchange } from '../test/check.ts'
import { desk } from '../test/desk.ts'
import { openApi } from './formats/openapi.ts'

const descriptions = [openApi({ file: 'desk', baseUrl: /^https:\/\/\w+\.example\/v1/ })]
const good = exchange('POST /tickets', { body: { title: 'x' } })
const excusing = (problem, tool = 'desk_tool') => ({
  descriptions,
  uncovered: [{ tool, problem, reason: 'newer than the file' }],
})

test('a tool with no recorded request fails', () => {
  const { failures } = check(desk, { descriptions }, [good], ['desk_tool', 'desk_idle'])
  expect(failures).toEqual(['desk_idle: no recorded request'])
})

test('an uncovered request is listed with its reason, and the rest of it is checked', () => {
  const report = check(desk, excusing(/query\.a /), [good, exchange('GET /tickets?a=1&b=1')])
  expect(report.uncovered).toEqual([
    'desk_tool: GET /tickets: query.a is unknown (newer than the file)',
  ])
  expect(report.failures).toEqual(['desk_tool: GET /tickets: query.b is unknown'])
})

test("a stale entry fails, and excuses neither another tool's request nor a deprecated one", () => {
  const stale = expect.stringContaining('matches nothing')
  expect(check(desk, excusing(/./, 'desk_other'), [good, exchange('GET /new')]).failures).toEqual([
    expect.stringContaining('no operation'),
    stale,
  ])
  expect(check(desk, excusing(/./), [good, exchange('GET /old')]).failures).toEqual([
    expect.stringContaining('deprecated'),
    stale,
  ])
})

test('a plugin cannot excuse all of its requests', () => {
  const { failures } = check(desk, excusing(/./), [exchange('GET /new')])
  expect(failures).toEqual(['No request matched a description in full.'])
})

test("a contract's own checks count", () => {
  const extraChecks = ({ body }) => (body.includes('"x"') ? ['the title is a placeholder'] : [])
  const { failures } = check(desk, { descriptions, extraChecks }, [good, exchange('GET /tickets')])
  expect(failures).toEqual(['desk_tool: the title is a placeholder'])
})

test('a checker that accepts anything fails the proof', () => {
  expect(check(desk, { descriptions }, [good]).failures).toEqual([])
  const lenient = { load: () => () => ({ problems: [], retired: [] }) }
  expect(check(desk, { descriptions: [lenient] }, [good]).failures).toEqual(
    Array(3).fill(expect.stringContaining('deliberately wrong')),
  )
})
