import { median, type Round } from './rounds.ts'

export const NAMES = {
  bare: 'Bare relay',
  hub: 'mcp-hub',
  relay: '/mcp/<name>',
  legacy: 'execute_tools, 2025',
  modern: 'execute_tools, 2026',
  many: 'execute_tools, 2025, at scale',
}

const GOALS = [
  [NAMES.relay, NAMES.bare, 0.6],
  [NAMES.relay, NAMES.hub, 4],
  [NAMES.legacy, NAMES.hub, 2],
  [NAMES.modern, NAMES.hub, 2],
  [NAMES.many, NAMES.legacy, 0.85],
] as const

/** Medians over the rounds. A ratio is taken within each round first. */
export function reportRounds(rounds: Map<string, Round[]>): void {
  const figures = [...rounds].map(([name, own]) => [
    name,
    {
      'calls/s': Math.round(median(own.map((round) => round.perSecond))),
      'CPU µs per call': Math.round(median(own.map((round) => round.cpuMicros))),
    },
  ])
  console.table(Object.fromEntries(figures))

  for (const [name, baseline, goal] of GOALS) {
    const [own, theirs] = [rounds.get(name), rounds.get(baseline)]
    if (!own || !theirs) continue
    const ratios = own.map((round, at) => round.perSecond / Number(theirs[at]?.perSecond))
    const ratio = median(ratios)
    const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`
    const verdict = ratio >= goal ? 'met' : 'MISSED'
    console.log(`${name} / ${baseline}: ${ratio.toFixed(2)} (${range}), target ${goal}: ${verdict}`)
  }
}
