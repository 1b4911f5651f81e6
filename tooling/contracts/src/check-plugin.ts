import type { Contract, ReadDescription, Uncovered } from './contract.ts'
import type { Exchange } from './exchange.ts'
import { createJudge } from './judge.ts'
import { type Proof, tryMistakes } from './proof.ts'

export interface PluginRun {
  contract: Contract
  tools: string[]
  exchanges: Exchange[]
}

export interface Report {
  /** How many exchanges matched a description in full. */
  passed: number
  failures: string[]
  uncovered: string[]
  proofs: Proof[]
}

export function checkPlugin(run: PluginRun, read: ReadDescription): Report {
  const { contract, tools, exchanges } = run
  const judge = createJudge(contract, read)
  const entries = contract.uncovered ?? []
  const used = new Set<Uncovered>()
  const failures = new Set<string>()
  const uncovered = new Set<string>()
  const passed: Exchange[] = []

  function note(tool: string, problem: string) {
    const entry = entries.find((entry) => entry.tool === tool && entry.problem.test(problem))
    if (entry) {
      used.add(entry)
      uncovered.add(`${tool}: ${problem} (${entry.reason})`)
    } else {
      failures.add(`${tool}: ${problem}`)
    }
  }

  for (const exchange of exchanges) {
    const { problems, retired } = judge(exchange)
    for (const problem of problems) note(exchange.tool, problem)
    for (const problem of retired) failures.add(`${exchange.tool}: ${problem}`)
    if (problems.length + retired.length === 0) passed.push(exchange)
  }
  for (const tool of tools) {
    if (!exchanges.some((exchange) => exchange.tool === tool)) note(tool, 'no recorded request')
  }
  for (const { tool, problem } of entries.filter((entry) => !used.has(entry))) {
    failures.add(`${tool}: the uncovered entry ${problem} matches nothing. Remove it.`)
  }

  const mistakes = contract.descriptions.flatMap(({ mistakes = {} }) => Object.entries(mistakes))
  const proofs = tryMistakes(judge, passed, Object.fromEntries(mistakes))
  if (passed.length === 0) failures.add('No request matched a description in full.')
  // One that gets through proves little, since some operations take any body. All of them do.
  for (const { mistake } of proofs.filter(({ refused }) => refused === 0)) {
    failures.add(`The check let every deliberately wrong request through: ${mistake}.`)
  }
  return { passed: passed.length, failures: [...failures], uncovered: [...uncovered], proofs }
}
