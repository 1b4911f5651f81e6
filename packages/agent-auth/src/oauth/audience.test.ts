import { expect, test } from 'vitest'
import { audienceOf, opens } from './audience.ts'

const ORIGIN = 'https://workbench.example'

test("a token for a server opens its address however that is typed, and no other's", () => {
  const audience = audienceOf({ issuer: ORIGIN, origins: new Set([ORIGIN]) }, `${ORIGIN}/mcp/Wiki/`)
  const paths = ['/mcp/wiki', '/mcp/WIKI/', '/mcp/wiki2', '/mcp', '/mcp/']
  expect(paths.map((path) => opens(audience, path))).toEqual([true, true, false, false, false])
})
