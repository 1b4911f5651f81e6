import type { Page } from 'playwright-core'

export const FETCHES = 200
const WARM_UP_ROUNDS = 3

export interface Round {
  guarded: number
  unguarded: number
}

/** Milliseconds for each page's fetches. The pages take turns to go first. */
export async function runRounds(pages: Record<keyof Round, Page>, count: number): Promise<Round[]> {
  const rounds: Round[] = []
  for (let index = 0; index < WARM_UP_ROUNDS + count; index++) {
    const order: (keyof Round)[] = index % 2 ? ['guarded', 'unguarded'] : ['unguarded', 'guarded']
    const round = { guarded: 0, unguarded: 0 }
    for (const side of order) round[side] = await timeFetches(pages[side])
    rounds.push(round)
  }
  return rounds.slice(WARM_UP_ROUNDS)
}

function timeFetches(page: Page): Promise<number> {
  return page.evaluate(async (count) => {
    const start = performance.now()
    for (let index = 0; index < count; index++) {
      const body = await (await fetch(`/${index}`)).text()
      if (body !== 'ok') throw new Error(`Fetch ${index} got the wrong body.`)
    }
    return performance.now() - start
  }, FETCHES)
}

export function quantile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length * share)] ?? Number.NaN
}
