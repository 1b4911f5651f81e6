import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { messageOf } from '@workbench/common'
import { authorizationScenarios } from './authorization-scenarios.ts'
import { clientScenarios } from './client-scenarios.ts'
import { serverScenarios } from './server-scenarios.ts'
import { createSuite, findNode, type Suite, VERSIONS, type Version } from './suite.ts'
import type { Verdict } from './verdict.ts'

type Part = (suite: Suite, version: Version) => Promise<Record<string, Verdict>>

const PARTS: Record<string, Part> = {
  client: async (...run) => ({ 'mcp-signins as the client': await clientScenarios(...run) }),
  authorization: async (...run) => ({
    "workbench's OAuth server": await authorizationScenarios(...run),
  }),
  async server(...run) {
    const { direct, relayed, served } = await serverScenarios(...run)
    return {
      'the upstream, directly': direct,
      'through the relay': relayed,
      'as a local server': served,
    }
  },
}

function choose(names: string[]): Part[] {
  if (names.length === 0) return Object.values(PARTS)
  return names.map((name) => {
    const part = Object.hasOwn(PARTS, name) && PARTS[name]
    if (part) return part
    throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(', ')}.`)
  })
}

async function main(names: string[]) {
  const parts = choose(names)
  const named = process.env.CONFORMANCE_NODE
  const node = findNode(named && resolve(named))
  const resultsDir = mkdtempSync(join(tmpdir(), 'workbench-conformance-'))
  const suite = createSuite(node, resultsDir)
  let faultCount = 0

  for (const part of parts) {
    for (const version of VERSIONS) {
      for (const [title, { summary, faults }] of Object.entries(await part(suite, version))) {
        console.log(`${faults.length > 0 ? 'FAIL' : 'pass'}  ${version}  ${title}: ${summary}`)
        for (const fault of faults) console.log(`      ${fault}`)
        faultCount += faults.length
      }
    }
  }
  if (faultCount > 0) throw new Error(`Conformance failed. The suite's output is in ${resultsDir}`)
  rmSync(resultsDir, { recursive: true })
}

await main(process.argv.slice(2)).catch((error) => {
  console.error(messageOf(error))
  process.exitCode = 1
})
