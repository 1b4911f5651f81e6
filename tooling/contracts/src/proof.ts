import { isRecord } from '@workbench/common'
import type { Mistakes } from './contract.ts'
import { type Exchange, jsonOf, mediaTypeOf } from './exchange.ts'
import type { Judge } from './judge.ts'

export interface Proof {
  mistake: string
  tried: number
  refused: number
}

const COMMON_MISTAKES: Mistakes = {
  'wrong method': (exchange) => ({ ...exchange, method: 'CONNECT' }),
  'unknown parameter'(exchange) {
    const url = new URL(exchange.url)
    url.searchParams.append('deliberatelyWrong', '1')
    return { ...exchange, url: url.href }
  },
  'unknown body field'(exchange) {
    const body = jsonOf(exchange)
    if (mediaTypeOf(exchange) !== 'application/json' || !isRecord(body)) return undefined
    return { ...exchange, body: JSON.stringify({ ...body, deliberatelyWrong: 1 }) }
  },
}

/** Spoils requests that passed, and counts how many the same judge then refuses. */
export function tryMistakes(judge: Judge, passed: Exchange[], ofFormats: Mistakes): Proof[] {
  const proofs = Object.entries({ ...COMMON_MISTAKES, ...ofFormats }).map(([mistake, spoil]) => {
    const wrong = passed.flatMap((exchange) => spoil(exchange) ?? [])
    const refused = wrong.filter((exchange) => judge(exchange).problems.length > 0)
    return { mistake, tried: wrong.length, refused: refused.length }
  })
  return proofs.filter(({ tried }) => tried > 0)
}
